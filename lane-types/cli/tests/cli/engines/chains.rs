use std::sync::Arc;

pub struct Gate;
pub struct Hooks;

/*<*/pub struct Engine { model: String, gate: Option<Arc<Gate>>, hooks: Option<Hooks>, memory: bool }/*>*/

impl Engine {
    fn new(model: &str) -> Self {
        let model = model.to_owned();
        Self { model, gate: None, hooks: None, memory: true }
    }

    fn with_gate(mut self, gate: Gate) -> Self {
        self.gate = Some(Arc::new(gate));
        self
    }

    fn with_hooks(self, hooks: Hooks) -> Self {
        Self { hooks: Some(hooks), ..self }
    }

    fn set_memory(&mut self, on: bool) {
        self.memory = on;
    }

    fn run(&self) {}
}

fn lead(pause: Gate, configured: Option<Hooks>) {
    let engine = /*<*/{
        let mut engine = Engine::new("large").with_gate(pause);
        if let Some(found) = configured {
            engine = engine.with_hooks(found);
        }
        engine
    }/*>*/;
    engine.run();
}

fn helper(name: &str) {
    let engine = /*<*/{
        let mut engine = Engine::new(name);
        engine.set_memory(false);
        engine
    }/*>*/;
    engine.run();
}
