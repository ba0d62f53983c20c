//! Finds a target's sites by stepping through each function that may have one.
//!
//! Every struct that the code touches is an *object*, whose fields hold what is known of them.
//! Both sides of a branch are walked and then joined. Constructors and setters are stepped into;
//! of any other function, only what it may change is worked out. Whatever cannot be followed
//! becomes unknown, so that a field is called empty only if no path that was seen fills it.

mod callees;
mod calls;
mod changes;
mod control;
mod expressions;
mod helpers;
mod inlining;
mod jumps;
mod later_calls;
mod library;
mod literals;
mod macro_calls;
mod methods;
mod objects;
mod patterns;
mod reach;
mod rows;
mod selection;
mod spelling;
mod standard;
mod standard_calls;
mod standing;
mod state;
mod unresolved;
mod value;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::{LineColumn, Span};
use syn::Stmt;

use super::target::Target;
use crate::source::{FunctionId, Place, Role, ScopeId, Source, TypeId, Unread};
use helpers::{Effects, Summary};
use library::Library;
use objects::{Birth, ObjectId};
use reach::Reach;
pub(super) use rows::{Row, Seen};
pub(super) use spelling::raw;
use state::{Exit, State};
use value::Name;
pub(super) use value::payload;

/// The expressions that one function may step through, with all that it steps into.
const MAX_STEPS: usize = 2_000_000;

/// How much of the source is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// Each site, and what it does itself. That is enough to rank a target.
    Sites,
    /// Also whatever may fill a field after its site has let the value go.
    LaterWrites,
}

#[derive(Default)]
pub(super) struct Followed {
    pub(super) rows: Vec<Row>,
    pub(super) unread: BTreeSet<Unread>,
    /// The columns that are filled in a value made elsewhere, each with one such place.
    pub(super) filled_later: BTreeMap<String, Place>,
    /// The fields that are filled in a value whose type cannot be seen, each with one such place.
    pub(super) written_untyped: BTreeMap<String, Place>,
}

pub(super) fn follow(source: &Source, target: &Target, extent: Extent) -> Followed {
    let library = Library::new(source);
    let reach = Reach::new(source, &library, target, extent);
    let mut follower = Follower {
        source,
        target,
        library: &library,
        reach: &reach,
        run: Run::default(),
        summaries: HashMap::new(),
        effects: HashMap::new(),
        called: HashSet::new(),
        filled_in_parameters: BTreeMap::new(),
        found: Followed::default(),
    };
    let functions = reach.functions_to_read(source, target);
    for &function in &functions {
        follower.read(function);
    }
    if extent == Extent::LaterWrites && target.ty().is_some() {
        follower.read_later_calls(functions);
    }
    let mut found = follower.finish();
    if extent == Extent::Sites {
        // Only some of these were looked for.
        found.filled_later.clear();
        found.written_untyped.clear();
    }
    found.unread.extend(library.into_unread());
    // The thread keeps the text of all that it has parsed until it is told otherwise.
    proc_macro2::extra::invalidate_current_thread_spans();
    found
}

struct Follower<'a> {
    source: &'a Source,
    target: &'a Target,
    library: &'a Library<'a>,
    reach: &'a Reach,
    run: Run,
    summaries: HashMap<FunctionId, Rc<Summary>>,
    effects: HashMap<(FunctionId, usize), Rc<Effects>>,
    /// The functions that were stepped into from another.
    called: HashSet<FunctionId>,
    /// The columns that each function fills in a target which it takes by value.
    filled_in_parameters: BTreeMap<FunctionId, BTreeMap<String, Place>>,
    found: Followed,
}

/// One walk through one function.
#[derive(Default)]
struct Run {
    state: State,
    births: Vec<Birth>,
    /// The object in each field that was read and never written.
    parts: HashMap<(ObjectId, Name), ObjectId>,
    /// The fields that were written after their object was made.
    changed_fields: HashSet<(ObjectId, Name)>,
    /// The function itself, then those that it has stepped into.
    frames: Vec<Frame>,
    /// The code in each macro call, by its place.
    macros: HashMap<(FunctionId, LineColumn), Rc<[Stmt]>>,
    /// Kept only while a helper is summarised.
    log: Option<Summary>,
    steps: usize,
    depth: usize,
    default_depth: usize,
    /// How many fields were written, and how many branches were passed over as never taken.
    writes: usize,
    skipped_branches: usize,
}

struct Frame {
    function: FunctionId,
    scope: ScopeId,
    owner: Option<TypeId>,
    /// The line of the latest call, which a change made further in is put down to.
    line: usize,
    returns: Vec<Exit>,
    /// The states at each `break` and `continue` whose loop is still open.
    jumps: Vec<State>,
    open_loops: usize,
}

impl Follower<'_> {
    fn read(&mut self, function: FunctionId) {
        let definition = &self.source.functions[function];
        if matches!(definition.role, Role::Macro) {
            return self.note_macro(function);
        }
        let Some(body) = self.library.body_once(function) else {
            return;
        };
        self.run = Run::default();
        self.enter(function);
        self.bind_unknown_parameters(function);
        let exits = self.leave(&body);
        if self.run.steps > MAX_STEPS {
            let reason = format!("`{}` is too long to follow", definition.name);
            self.note_unread(
                self.source.place(definition.scope, definition.line()),
                reason,
            );
        } else {
            self.add_rows(function, &exits);
        }
    }

    fn note_macro(&mut self, function: FunctionId) {
        let definition = &self.source.functions[function];
        let Some(tokens) = self.library.tokens(function) else {
            return;
        };
        let is_in_its_impl =
            self.target.ty().is_some() && self.source.owner(function) == self.target.ty();
        if self.reach.may_be_made_in(tokens, is_in_its_impl) {
            let reason = format!(
                "a macro may have a site of `{}` here, and macros are not expanded",
                self.target.name
            );
            self.note_unread(
                self.source.place(definition.scope, definition.line()),
                reason,
            );
        }
    }

    fn frame(&self) -> &Frame {
        self.run.frames.last().expect("a run has its own frame")
    }

    fn frame_mut(&mut self) -> &mut Frame {
        self.run.frames.last_mut().expect("a run has its own frame")
    }

    fn is_inlined(&self) -> bool {
        self.run.frames.len() > 1
    }

    fn line_of(&self, span: Span) -> usize {
        let first = self.source.functions[self.frame().function].body.line as usize;
        first + span.start().line - 1
    }

    /// Notes that the walk has come to `span`.
    fn arrive(&mut self, span: Span) {
        self.frame_mut().line = self.line_of(span);
    }

    /// How far the walk is in the function that it began with.
    fn here(&self) -> Place {
        let frame = &self.run.frames[0];
        self.source.place(frame.scope, frame.line)
    }

    fn note_unread(&mut self, place: Place, reason: String) {
        self.found.unread.insert(Unread { place, reason });
    }

    /// Notes a doubt about the current line, unless another walk will come to it.
    fn doubt(&mut self, reason: String) {
        if !self.is_inlined() && self.run.log.is_none() {
            self.note_unread(self.here(), reason);
        }
    }
}
