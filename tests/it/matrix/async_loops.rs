//! Owned slots, lent handles and forks across awaits, with the one vocabulary.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use tokio::task::yield_now;

#[lane_types::lane_matrix]
mod turn {
    use super::{Arc, AtomicU32};

    #[capabilities]
    pub(super) struct Capabilities {
        pub(super) meter: Option<Arc<AtomicU32>>,
    }

    #[resume]
    pub(super) enum Durability<'h> {
        Own(Vec<u32>),
        Parent(&'h mut Vec<u32>),
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(meter)]
        Lead,

        #[resume(Parent)]
        #[inherited(meter)]
        Fork,
    }
}

/// Takes two steps, and on the lead forks between them. Returns the lead's log.
async fn run(assembly: turn::Assembly<'_>) -> Vec<u32> {
    let (held, resume) = assembly.into_parts();
    let step = async |log: &mut Vec<u32>| {
        yield_now().await;
        log.extend(held.meter.as_ref().map(|meter| meter.fetch_add(1, SeqCst)));
    };
    match resume {
        Some(turn::Durability::Own(mut log)) => {
            step(&mut log).await;
            let mut frames = Vec::new();
            let fork = turn::lanes::Fork::builder(&held)
                .resume_parent(&mut frames)
                .build();
            Box::pin(run(fork)).await;
            log.push(100 + frames.iter().sum::<u32>());
            step(&mut log).await;
            log
        }
        Some(turn::Durability::Parent(frames)) => {
            step(frames).await;
            step(frames).await;
            Vec::new()
        }
        None => unreachable!("both handles are bound"),
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_spawned_loop_commits_through_its_handle_and_forks_mid_turn() {
    let meter = Arc::new(AtomicU32::new(0));
    let lead = turn::lanes::Lead::builder()
        .meter(meter.clone())
        .resume_own(Vec::new())
        .build();
    assert_eq!(tokio::spawn(run(lead)).await.unwrap(), [0, 103, 3]);
    assert_eq!(Arc::strong_count(&meter), 1);
}

#[test]
fn a_builder_that_is_never_built_drops_what_it_was_given() {
    let meter = Arc::new(AtomicU32::new(0));
    let builder = turn::lanes::Lead::builder().meter(meter.clone());
    assert_eq!(Arc::strong_count(&meter), 2);
    drop(builder);
    assert_eq!(Arc::strong_count(&meter), 1);
}

#[lane_types::lane_matrix(async_resolve)]
mod awaiting {
    #[capabilities]
    pub(super) struct Capabilities<'a> {
        pub(super) model: &'a str,
    }

    #[lanes]
    pub(super) enum Lane {
        #[resume(Own)]
        #[bound(model)]
        Lead,

        #[resume(Redispatch)]
        #[bound(model)]
        Worker,

        #[resume(Parent)]
        #[inherited(model)]
        Fork,
    }
}

/// It lends its model, and keeps a `T` across an await.
struct Lender<T>(String, T);

impl<'a, T: Clone> awaiting::Resolve<'a> for &'a Lender<T> {
    type Error = &'static str;

    async fn lead(self) -> Result<awaiting::Ready<'a, awaiting::lanes::Lead>, &'static str> {
        let kept = self.1.clone();
        tokio::task::yield_now().await;
        drop(kept);
        Ok(awaiting::lanes::Lead::builder()
            .model(&self.0)
            .resume_own()
            .ready())
    }

    async fn worker(self) -> Result<awaiting::Ready<'a, awaiting::lanes::Worker>, &'static str> {
        Err("no queue")
    }
}

#[tokio::test]
async fn a_site_may_await_and_need_not_be_send() {
    use awaiting::{Lane, resolve};
    use lane_types::ResolveError;

    let host = Lender("small".into(), std::rc::Rc::new(()));
    assert_eq!(resolve(&host, Lane::Lead).await.unwrap().model, "small");
    assert_eq!(
        resolve(&host, Lane::Worker).await.unwrap_err(),
        ResolveError::Host("no queue")
    );
    let lane = Lane::Fork;
    assert_eq!(
        resolve(&host, lane).await.unwrap_err(),
        ResolveError::NeedsParent { lane }
    );
}

#[tokio::test]
async fn resolve_goes_into_spawn_even_for_a_host_that_lends() {
    static HOST: std::sync::LazyLock<Lender<()>> =
        std::sync::LazyLock::new(|| Lender("small".into(), ()));
    let lead = tokio::spawn(awaiting::resolve(&*HOST, awaiting::Lane::Lead));
    assert_eq!(lead.await.unwrap().unwrap().model, "small");
}
