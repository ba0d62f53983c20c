//! Witnesses for a matrix of another crate. Without any one of them, this binary does not build.

use lane_tests::sample::witnessed::{self, lanes::Fork, lanes::Lead};
use lane_types::{ResumeAuthority, witness};

fn lead() -> witnessed::Assembly {
    Lead::builder().budget(3).person("Ada").resume_own().build()
}

#[witness(witnessed, Lead(budget))]
#[witness(witnessed, Lead(resume))]
#[test]
fn the_lead_has_a_budget_and_resumes_itself() {
    assert_eq!(lead().budget, Some(3));
    assert_eq!(lead().resume(), Some(&ResumeAuthority::Own));
}

#[witness(lane_tests::sample::witnessed, Lead(person), Fork(person))]
#[tokio::test]
async fn a_fork_knows_its_leads_person() {
    let fork = tokio::spawn(async { Fork::builder(&lead()).build() });
    assert_eq!(fork.await.unwrap().person, Some("Ada"));
}
