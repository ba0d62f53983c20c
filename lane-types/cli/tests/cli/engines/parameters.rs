pub struct Hooks;

/*<*//*>*/
fn run_loop<Log: Fn(&str)>(
    model: &str,
    hooks: Option<&Hooks>,
    approve: Option<&mut dyn FnMut(&str) -> bool>,
    input: impl AsRef<str>,
    log: Log,
) {
    log(input.as_ref());
    let _ = (model, hooks, approve);
}

fn lead(hooks: &Hooks, ask: &mut dyn FnMut(&str) -> bool) {
    /*<*/run_loop("large", Some(hooks), Some(ask), "hello", |_: &str| ())/*>*/;
}

fn worker(job: String) {
    /*<*/run_loop("small", None, None, job, |_: &str| ())/*>*/;
}
