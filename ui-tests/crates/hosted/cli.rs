// A host that lends its gate, and is not `Send`.

use agent_core::turn::hosts::cli::{Resolve, resolve};
use agent_core::turn::{Ready, lanes::Lead};

struct Cli(std::rc::Rc<bool>);

impl<'a> Resolve<'a, bool> for &'a Cli {
    type Error = ();

    async fn lead(self) -> Result<Ready<'a, bool, Lead>, ()> {
        tokio::task::yield_now().await;
        Ok(Lead::builder().gate(&*self.0).resume_own().ready())
    }
}

#[tokio::main]
async fn main() {
    for lane in agent_core::turn::ALL {
        agent_core::report(lane, resolve(&Cli(true.into()), lane).await);
    }
}

#[cfg(test)]
renamed::require_witnesses!(agent_core::turn, host = cli);

#[cfg(test)]
#[renamed::witness(agent_core::turn, Lead(gate, resume), harmless = "it has no tools")]
#[tokio::test]
async fn a_lead_waits_at_its_gate_and_resumes() {
    let host = Cli(false.into());
    assert_eq!(
        agent_core::run(&resolve(&host, protocol::Lane::Lead).await.unwrap()),
        (false, true)
    );
}
