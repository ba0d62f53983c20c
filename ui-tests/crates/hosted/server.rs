// A host whose turns are resolved in spawned tasks.

use std::future::Future;
use std::pin::Pin;

use agent_core::turn::hosts::server::{Resolve, resolve};
use agent_core::turn::{Ready, lanes::Serve};
use protocol::Lane;

struct Server(bool);

impl<'a> Resolve<'a, bool> for &'a Server {
    type Error = ();

    async fn serve(self) -> Result<Ready<'a, bool, Serve>, ()> {
        tokio::task::yield_now().await;
        Ok(Serve::builder().gate(&self.0).resume_redispatch().ready())
    }
}

#[tokio::main]
async fn main() {
    let spawned = tokio::spawn(resolve(&Server(true), Lane::Serve));
    agent_core::report(Lane::Serve, spawned.await.unwrap());

    let host = Server(true);
    let task = tokio::spawn(async move {
        let resolving: Pin<Box<dyn Future<Output = _> + Send>> =
            Box::pin(resolve(&host, Lane::Lead));
        agent_core::report(Lane::Lead, resolving.await);
    });
    task.await.unwrap();
}

#[cfg(test)]
renamed::require_witnesses!(agent_core::turn, host = server);

#[cfg(test)]
#[renamed::witness(agent_core::turn, Serve(gate, resume), harmless = "it has no tools")]
#[tokio::test]
async fn a_session_waits_at_its_gate_and_is_run_again() {
    assert_eq!(
        agent_core::run(&resolve(&Server(false), Lane::Serve).await.unwrap()),
        (false, true)
    );
}
