pub trait Gate {}
pub struct Client;
#[derive(Clone)]
pub struct Hooks;
/// The macro generates a type of this name too.
#[derive(Clone, Default)]
pub struct Lane;

pub struct Host {
    client: Client,
    gate: Box<dyn Gate>,
    hooks: Option<Hooks>,
    web: bool,
}

/*<*//// What a turn may do.
#[derive(Clone, Default)]
#[non_exhaustive]
pub(crate) struct Loop<'a> {
    client: Option<&'a Client>,
    // It pauses the turn.
    pub gate: Option<&'a dyn Gate>,
    pub(super) hooks: Option<Hooks>,
    web: bool,
    r#type: Lane,
}/*>*/

fn lead(host: &Host) {
    let turn = /*<*/Loop {
        client: Some(&host.client),
        gate: Some(&*host.gate),
        hooks: host.hooks.clone(),
        web: true,
        r#type: Lane,
    }/*>*/;
    run(&turn);
}

fn worker(host: &Host) {
    let hooks = Some(Hooks);
    let turn = /*<*/Loop { client: Some(&host.client), hooks, ..Default::default() }/*>*/;
    run(&turn);
}

fn fork<'a>(host: &'a Host, parent: &Loop<'a>) {
    let turn = /*<*/Loop { client: Some(&host.client), web: host.web, ..parent.clone() }/*>*/;
    run(&turn);
}

fn run(turn: &Loop<'_>) -> bool {
    turn.web && turn.hooks.is_some()
}
