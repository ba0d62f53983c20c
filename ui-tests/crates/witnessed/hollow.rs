// Witnesses that name more than they show.

use engine::{lead, turn};
use renamed::witness;

renamed::require_witnesses!(turn);

#[witness(turn, Lead(gate, web), Fork(gate, resume))]
#[test]
fn checks_too_little() {
    // An engine may well catch a panic.
    let _ = std::panic::catch_unwind(engine::fork);
    assert_eq!(lead().gate, Some(1));
}

#[witness(turn, Lead(resume), Fork(web))]
#[test]
fn is_broken() {
    assert_eq!(lead().mode, 0);
}

/// These are no cases of the witness of the same name.
mod checks_too_little {
    #[test]
    fn unlike_this() {
        assert!(engine::lead().web);
    }
}
