//! The words of the errors at an assembly site.
//!
//! Each is a trait that nothing implements, so a bound on it fails with its message. rustc goes on
//! to print "the trait `Sets<gate, Lead>` is not implemented for `ThisSite`", which the names suit.

macro_rules! refusal {
    ($name:ident <$($param:ident),*>, $message:literal, $label:literal $(, $note:literal)?) => {
        #[doc = $message]
        #[diagnostic::on_unimplemented(message = $message, label = $label $(, note = $note)?)]
        pub trait $name<$($param),*> {}
    };
}

refusal!(
    Sets<C, L>,
    "lane `{L}` never sets `{C}`, which it declares as bound",
    "call `.{C}(…)` before this"
);
refusal!(
    SetsOrSkips<C, L>,
    "lane `{L}` never sets `{C}`, which it declares as conditional",
    "call `.{C}(…)` or `.maybe_{C}(…)` before this",
    "to go without it this time, pass `None`, or `false` for a flag, to the `maybe_` setter"
);
refusal!(
    AsksFor<C, L>,
    "lane `{L}` never sets `{C}`, which it declares as narrowed",
    "call `.{C}(…)` or `.maybe_{C}(…)` before this",
    "to ask for nothing this time, pass `None`, or `false` for a flag, to the `maybe_` setter"
);
refusal!(
    AnswersFor<C, L>,
    "this external lane gives no answer for `{C}`",
    "call `.{C}(…)` before this",
    "it must be given every value and every restriction; to go without a restriction, say so with its `maybe_` setter"
);
refusal!(
    MayOmitTheValue<C, L>,
    "lane `{L}` always has the value `{C}`, so its setter takes no `Option`",
    "call `.{C}(…)` instead"
);
refusal!(
    SetsOnce<C, L>,
    "lane `{L}` sets `{C}` twice",
    "remove this call or the earlier one"
);
refusal!(
    MayOmit<C, L>,
    "lane `{L}` declares `{C}` as bound, so it takes a value and not an `Option`",
    "call `.{C}(…)` instead",
    "if the lane can go without it, declare it `#[conditional(…, when = \"…\")]`"
);
refusal!(
    MayOverride<C, L>,
    "lane `{L}` inherits `{C}` from its parent, so the site cannot set it",
    "remove this call",
    "to let the site ask for one, add `narrowed = \"…\"` or `overridable = \"…\"` to `#[inherited]`"
);
refusal!(
    GivesOneHandle<L>,
    "lane `{L}` is given its resume handle twice",
    "remove this call or the earlier one"
);
refusal!(
    MayOmitTheHandle<L>,
    "lane `{L}` always has a resume handle, so it takes a value and not an `Option`",
    "call the setter without `maybe_`",
    "if the lane can go without one, declare it `#[resume(…, when = \"…\")]`"
);
refusal!(
    GivesAHandle<L>,
    "this external lane is given no resume handle",
    "call `.resume_own(…)`, `.resume_parent(…)` or `.resume_redispatch(…)` before this",
    "it always has one, so no `maybe_` setter will do"
);

/// A type parameter may print as a path, so each authority's name is written into its messages.
/// Each comes twice: for a handle that the lane always has, and for one that is conditional.
macro_rules! authority {
    ($name:ident, $missing:literal, $wrong:literal, [$call:literal, $instead:literal], [$either:literal, $either_instead:literal]) => {
        pub(crate) mod $name {
            refusal!(GivesItsHandle<L>, $missing, $call);
            refusal!(GivesOrSkipsItsHandle<L>, $missing, $either);
            refusal!(MayGiveAnother<A, L>, $wrong, $instead);
            refusal!(MayGiveOrSkipAnother<A, L>, $wrong, $either_instead);
        }
    };
}

authority!(
    own,
    "lane `{L}` never resolves its resume authority, `Own`",
    "lane `{L}` has resume authority `Own`, so it takes no other handle",
    [
        "call `.resume_own(…)` before this",
        "call `.resume_own(…)` instead"
    ],
    [
        "call `.resume_own(handle)` or `.maybe_resume_own(option)` before this",
        "call `.resume_own(handle)` or `.maybe_resume_own(option)` instead"
    ]
);

authority!(
    parent,
    "lane `{L}` never resolves its resume authority, `Parent`",
    "lane `{L}` has resume authority `Parent`, so it takes no other handle",
    [
        "call `.resume_parent(…)` before this",
        "call `.resume_parent(…)` instead"
    ],
    [
        "call `.resume_parent(handle)` or `.maybe_resume_parent(option)` before this",
        "call `.resume_parent(handle)` or `.maybe_resume_parent(option)` instead"
    ]
);

authority!(
    redispatch,
    "lane `{L}` never resolves its resume authority, `Redispatch`",
    "lane `{L}` has resume authority `Redispatch`, so it takes no other handle",
    [
        "call `.resume_redispatch(…)` before this",
        "call `.resume_redispatch(…)` instead"
    ],
    [
        "call `.resume_redispatch(handle)` or `.maybe_resume_redispatch(option)` before this",
        "call `.resume_redispatch(handle)` or `.maybe_resume_redispatch(option)` instead"
    ]
);
