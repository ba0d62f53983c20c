//! The doctor's report in its forms.

use expect_test::expect;
use lane_types::plugins::{Manifest, Plugins, Report, Source, Verdict};
use lane_types::{Origin, Posture, ResumeAuthority};

use super::grants::authorizer;
use super::{ALLOW_ALL, MATRIX, REVIEW, doctor, manifest, policy};

fn with_everything() -> Report {
    let manifests = [
        manifest("acme", REVIEW),
        manifest("zed", "[lanes.custom.lint]\nresume = \"parnet\""),
    ];
    let text = "[plugins.acme]\nallow = [\"bus\", \"hooks\", \"hook_approvals\"]\n[plugins.gone]\nallow = []";
    Plugins::load(&MATRIX, manifests).grant(&[&policy(&[text])])
}

/// Whether a terminal would show `text` as it is.
pub(super) fn is_inert(text: &str) -> bool {
    !text.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}')
}

#[test]
fn as_text() {
    expect![[r#"
        acme.review (plugin acme, resume parent)
          requested      steering, hooks, hook_approvals, bus
          granted        hooks, hook_approvals, bus
          withheld       steering, refused by operator.toml: not in the plugin's `allow` list
          declined       gate
          defaulted      approval_log
          participation  steering requested, steering granted

        warning: the entry for plugin `gone` matches no installed plugin
         --> operator.toml:3:10
          |
        3 | [plugins.gone]
          |          ^^^^
          |
          = at: plugins.gone

        error: unknown `resume` value `parnet`
         --> zed.toml:2:10
          |
        2 | resume = "parnet"
          |          ^^^^^^^^
          |
          = at: lanes.custom.lint.resume
          = help: did you mean `parent`?

        1 plugin lane checked at load, not by the compiler: 1 withheld, 1 defaulted, 1 warning, 1 error"#]].assert_eq(&with_everything().to_string());
}

#[test]
fn as_json() {
    expect![[r#"
        {
          "version": 1,
          "lanes": [
            {
              "id": "acme.review",
              "plugin": "acme",
              "resume": "parent",
              "blocking": false,
              "requested": [
                "steering",
                "hooks",
                "hook_approvals",
                "bus"
              ],
              "granted": [
                "hooks",
                "hook_approvals",
                "bus"
              ],
              "withheld": [
                {
                  "capability": "steering",
                  "by": "operator.toml",
                  "reason": "not in the plugin's `allow` list"
                }
              ],
              "kept": [],
              "declined": [
                "gate"
              ],
              "defaulted": [
                "approval_log"
              ],
              "participation": {
                "requested": "steering",
                "granted": "steering"
              }
            }
          ],
          "errors": [
            {
              "file": "zed.toml",
              "line": 2,
              "column": 10,
              "message": "unknown `resume` value `parnet`; did you mean `parent`?",
              "key_path": "lanes.custom.lint.resume",
              "excerpt": "resume = \"parnet\""
            }
          ],
          "warnings": [
            {
              "file": "operator.toml",
              "line": 3,
              "column": 10,
              "message": "the entry for plugin `gone` matches no installed plugin",
              "key_path": "plugins.gone",
              "excerpt": "[plugins.gone]"
            }
          ]
        }"#]]
    .assert_eq(&with_everything().to_json());
}

#[test]
fn as_rows() {
    let [row] = &with_everything().rows()[..] else {
        panic!("one lane loads")
    };
    assert_eq!(
        (&*row.name, row.authority),
        ("acme.review", ResumeAuthority::Parent)
    );
    assert_eq!(row.origin, Origin::Plugin("acme".into()));
    let postures = [
        Posture::Declined {
            reason: "the manifest declines it".into(),
        },
        Posture::Withheld {
            by: "operator.toml".into(),
            reason: "not in the plugin's `allow` list".into(),
        },
        Posture::Defaulted,
        Posture::Granted,
        Posture::Granted,
        Posture::Granted,
    ];
    assert!(row.postures().eq(&postures), "{row:?}");
}

#[test]
fn a_lane_is_found_in_any_case() {
    let report = with_everything();
    let find = |id: &str| report.lane(&id.parse().unwrap()).map(|it| it.id().as_str());
    assert_eq!(find("ACME.Review"), Some("acme.review"));
    assert_eq!(find("lint"), None);
}

#[test]
fn it_is_clean_with_no_error_and_nothing_unmatched_withheld_or_defaulted() {
    let total = REVIEW.replace("\"gate\"", "\"gate\", \"approval_log\"");
    assert!(doctor(&total, &[ALLOW_ALL]).is_clean());
    assert!(!doctor(&total, &[ALLOW_ALL, "plugins.gone.allow = []"]).is_clean());
    assert!(!doctor(REVIEW, &[ALLOW_ALL]).is_clean());
    assert!(!doctor(&total, &[]).is_clean());
    assert!(!doctor("colour = 1", &[]).is_clean());
}

#[test]
fn no_text_steers_a_terminal() {
    let raw = "\u{1b}[2J\u{9b}\u{7f}\r\u{202e}\nerror: forged";
    let escaped = r"\u001b[2J\u009b\u007f\r\u202e\nerror: forged";
    let faulty = format!(
        "\"{escaped}\" = 1\n[lanes.custom.\"{escaped}\"]\nresume = \"{escaped}\"\ndeclined = [\"{escaped}\"]"
    );
    let manifests = [
        Manifest::new(
            raw,
            Source::new(raw, REVIEW.to_owned() + "[lanes.custom.a]\nresume = 'own'"),
        ),
        manifest("rival", "[lanes.custom.a]\nresume = 'own'"),
        manifest("escapes", &faulty),
        manifest("bytes", &format!("a = '{raw}' # {raw}")),
    ];
    let rude = authorizer(raw, |_| Ok(Verdict::Refuse(raw.into())));
    let report = Plugins::load(&MATRIX, manifests).grant(&[&rude]);

    let (text, json) = (report.to_string(), report.to_json());
    assert!(text.contains(r"unknown capability `\u{1b}[2J"), "{text}");
    assert!(
        is_inert(&text) && !text.contains("\nerror: forged"),
        "{text:?}"
    );
    assert!(is_inert(&json), "{json:?}");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["lanes"][0]["plugin"], raw);
    assert_eq!(json, serde_json::to_value(&report).unwrap());
}
