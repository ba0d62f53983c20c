//! Files as people save and type them give the same result as clean ones.

use super::{ALLOW_ALL, REVIEW, doctor, granted, load, summary};

fn as_saved_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn manifests() {
    let clean = doctor(REVIEW, &[ALLOW_ALL]);
    assert_eq!(
        granted(&clean),
        ["steering", "hooks", "hook_approvals", "bus"]
    );
    let inline = r#"lanes = { custom = { "acme.review" = { resume = "parent", blocking = false,
        capabilities = ["hook_approvals", "hooks", "steering", "bus"], declined = ["gate"] } } }"#;
    for text in [
        as_saved_on_windows(REVIEW),
        inline.into(),
        REVIEW.replace('"', "'"),
        REVIEW.replace("parent", "Parent"),
        REVIEW.replace("parent", " PARENT\t"),
        REVIEW.replace("hook_approvals", "Hook-Approvals"),
        REVIEW.replace("bus", " bus\u{a0}"),
        REVIEW.replace("\"bus\"", "\"bus\", \"Bus\""),
        REVIEW.replace("acme.review", " acme.review "),
        REVIEW.replace("lanes.custom", "Lanes . Custom"),
        REVIEW.replace("resume", "Resume"),
    ] {
        assert_eq!(
            doctor(&text, &[ALLOW_ALL]).to_json(),
            clean.to_json(),
            "{text}"
        );
    }
}

#[test]
fn policies() {
    let text = "[plugins.acme]\nallow = ['bus', 'hooks', 'hook_approvals']\n\
                [lanes.custom.'acme.review']\nallow = ['hooks', 'hook_approvals']\n";
    let clean = doctor(REVIEW, &[text]);
    assert_eq!(granted(&clean), ["hooks", "hook_approvals"]);
    for text in [
        as_saved_on_windows(text),
        text.replace("[plugins.acme]\nallow", "plugins.acme.allow"),
        text.replace("plugins.acme", "plugins.' acme '"),
        text.replace("hook_approvals", " Hook-Approvals "),
        text.replace("acme.review", "Acme.Review"),
        text.replace("allow", "Allow"),
    ] {
        assert_eq!(
            doctor(REVIEW, &[&text]).to_json(),
            clean.to_json(),
            "{text}"
        );
    }
}

#[test]
fn errors_keep_their_place() {
    let text = "colour = 1\n[lanes.custom.a]\nresume = 'ówn'\ndeclined = ['é', 'gat']\n";
    let clean = load(text);
    assert!(summary(clean.errors()).contains(":4:18: unknown capability `gat`"));
    assert_eq!(load(&as_saved_on_windows(text)).errors(), clean.errors());
}

#[test]
fn carets_stand_under_the_mistake_after_tabs_and_wide_characters() {
    let plugins = load("[lanes.custom.a]\nresume = 'own'\n\tdeclined = ['界', 'gat']");
    let text = plugins.errors()[1].to_string();
    let expected = format!(
        "3 |  declined = ['界', 'gat']\n  | {}^^^^^\n",
        " ".repeat(19)
    );
    assert!(text.contains(&expected), "{text}");
}

#[test]
fn pasted_lookalikes_are_named_and_get_no_wild_guess() {
    for (line, cause) in [
        ("resume =\u{a0}'own'", "a non-breaking space"),
        ("\u{a0}resume = 'own'", "a non-breaking space"),
        ("resume = “own”", "a curly quote"),
        ("resume = 'ｐａｒｅｎｔ'", "expected one of `own`, `parent`"),
    ] {
        let errors = summary(load(&format!("[lanes.custom.a]\n{line}")).errors());
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_manifest_may_declare_no_lanes() {
    for text in ["", "# none yet", "[lanes]", "[lanes.custom]"] {
        let report = doctor(text, &[]);
        assert!(report.lanes().is_empty() && report.is_clean(), "{report}");
    }
}
