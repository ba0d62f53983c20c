//! Writes one engine in each of the ways that are compared, with one assembly site for each lane.

use crate::engine::{Cell, Engine, Kind, Lane, Slot, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    /// The floor: no table, no helpers, and not one derive.
    Literals,
    LaneTypes,
    /// A builder for each lane, which is what it needs to refuse a wrong cell.
    Bon,
    TypedBuilder,
    /// One builder on the struct itself. It cannot refuse a wrong cell.
    SharedBon,
}

impl Way {
    pub(crate) const ALL: [Self; 5] = [
        Self::Literals,
        Self::LaneTypes,
        Self::Bon,
        Self::TypedBuilder,
        Self::SharedBon,
    ];
}

fn join<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> String) -> String {
    items.into_iter().map(each).collect()
}

pub(crate) fn library(engine: &Engine, way: Way) -> String {
    let (params, _) = engine.generics();
    let ports = join(&engine.slots, |it| {
        format!("pub trait {} {{ fn call(&self) {{}} }}\n", it.port)
    });
    let fields = join(&engine.slots, |it| {
        format!("pub {}: {},\n", it.name, it.stored)
    });
    let host = format!(
        "pub struct Host{params} {{\n{fields}pub handle: &'a dyn Handle,\npub spare: &'a dyn Handle,\npub on: bool,\n}}\n"
    );
    let types = types(engine, way);
    let sites = join(engine.lanes.iter().enumerate(), |(index, lane)| {
        site(engine, way, index, lane)
    });
    format!(
        "pub trait Handle {{ fn save(&self) {{}} }}\nimpl Handle for u8 {{}}\n{ports}{host}{types}{sites}"
    )
}

/// The same source, with another handle given at its last site. An earlier edit would move the
/// derives below it, and rustc would then redo all of a peer's work.
pub(crate) fn edited(source: &str) -> String {
    let (before, after) = source
        .rsplit_once("host.handle")
        .expect("every site gives a handle");
    format!("{before}host.spare{after}")
}

fn is_fork(lane: &Lane) -> bool {
    lane.cells.contains(&Cell::Inherited)
}

fn types(engine: &Engine, way: Way) -> String {
    let (params, args) = engine.generics();
    let fields = join(&engine.slots, |it| {
        let options = match (way, it.kind) {
            (Way::LaneTypes, _) => marks(engine, it),
            (Way::SharedBon, Kind::Flag) => "#[builder(default)]\n".to_owned(),
            _ => String::new(),
        };
        format!(
            "{}{options}pub {}: {},\n",
            engine.docs(&it.name),
            it.name,
            it.field()
        )
    });
    let slots = format!("pub struct Capabilities{params} {{\n{fields}}}\n");
    let resume = "pub enum Durability<'a> { Own(&'a dyn Handle), Parent(&'a dyn Handle), Redispatch(&'a dyn Handle) }\n";
    let variants = join(&engine.lanes, |lane| {
        let cells = if way == Way::LaneTypes {
            postures(engine, lane)
        } else {
            String::new()
        };
        format!("{}{cells}{},\n", engine.docs(&lane.name), lane.name)
    });
    let lanes = format!("pub enum Lane {{\n{variants}}}\n");
    if way == Way::LaneTypes {
        let context = match engine.style {
            Style::Real => "#[context] pub type Context<'a> = &'a Host<'a>;\n",
            _ => "",
        };
        return format!(
            "#[lane_types::lane_matrix]\npub mod turn {{\nuse super::*;\n\
             {context}#[capabilities]\n{slots}#[resume]\n{resume}#[lanes]\n{lanes}}}\nuse turn::Assembly;\n"
        );
    }
    let derive = if way == Way::SharedBon {
        "#[derive(bon::Builder)]\n"
    } else {
        ""
    };
    format!(
        "{derive}{slots}{resume}{lanes}pub struct Assembly{params} {{ pub held: Capabilities{args}, \
         pub lane: Lane, pub resume: Option<Durability<'a>> }}\n"
    )
}

/// The words that let the engine's children have cells of their own.
fn marks(engine: &Engine, slot: &Slot) -> String {
    let words = match (engine.style, slot.kind) {
        _ if slot.is_shared => &format!("shared = context.{}{}", slot.name, slot.copy),
        (Style::Plain | Style::Owned, _) => return String::new(),
        (Style::Varied, _) | (_, Kind::Value) => "neutral",
        (_, Kind::Slot) => "power, replaceable",
        (_, Kind::Flag) => "power",
    };
    format!("#[capability({words})]\n")
}

/// Each lane's texts are its own, so that no two lanes share a refusal.
fn postures(engine: &Engine, lane: &Lane) -> String {
    let (name, mut distinct) = (&lane.name, Vec::new());
    let decided = cells(engine, lane).filter(|(slot, _)| !slot.is_shared);
    for (_, cell) in decided.clone() {
        if !distinct.contains(&cell) {
            distinct.push(cell);
        }
    }
    let attributes = join(distinct, |posture| {
        let (word, texts) = match posture {
            Cell::Bound => ("bound", String::new()),
            Cell::Conditional => (
                "conditional",
                format!("when = \"the workspace configures it for {name}\""),
            ),
            Cell::Fixed => ("fixed", format!("reason = \"{name} runs unattended\"")),
            Cell::Inherited => ("inherited", String::new()),
            Cell::Declined(which) => (
                "declined",
                format!("reason = \"nobody is watching {name}, part {which}\""),
            ),
            Cell::Deferred => (
                "deferred",
                format!("issue = \"ENG-12\", waiting_on = \"a port for {name}\""),
            ),
        };
        let slots = decided.clone().filter(|(_, cell)| *cell == posture);
        let names = join(slots, |(slot, _)| match posture {
            Cell::Fixed => format!("{} = {}, ", slot.name, slot.fixed),
            _ => format!("{}, ", slot.name),
        });
        format!("#[{word}({names}{texts})]\n")
    });
    let parents = if lists_parents(engine, lane) {
        "#[parents(Lane0, max_depth = 1)]\n"
    } else if lane.authority == "Parent" && !is_fork(lane) {
        "#[detached(reason = \"another process starts it\")]\n"
    } else {
        ""
    };
    format!("{parents}#[resume({})]\n{attributes}", lane.authority)
}

fn lists_parents(engine: &Engine, lane: &Lane) -> bool {
    matches!(engine.style, Style::Valued | Style::Real) && is_fork(lane)
}

fn cells<'a>(engine: &'a Engine, lane: &'a Lane) -> impl Iterator<Item = (&'a Slot, Cell)> + Clone {
    engine.slots.iter().zip(lane.cells.iter().copied())
}

/// What the site has for a cell, and whether that has the field's own type.
fn value(slot: &Slot, cell: Cell) -> Option<(String, bool)> {
    let Slot {
        name,
        borrow,
        copy,
        kind,
        ..
    } = slot;
    let (hosts, is_whole) = (format!("{borrow}host.{name}{copy}"), *kind != Kind::Slot);
    match (cell, kind) {
        (Cell::Bound, Kind::Flag) | (Cell::Fixed, _) => Some((slot.fixed.to_owned(), is_whole)),
        (Cell::Bound, _) | (Cell::Conditional, Kind::Flag) => Some((hosts, is_whole)),
        (Cell::Conditional, _) => Some((
            format!("if host.on {{ Some({hosts}) }} else {{ None }}"),
            true,
        )),
        (Cell::Inherited, _) => Some((format!("parent.held.{name}{copy}"), true)),
        (Cell::Declined(_) | Cell::Deferred, _) => None,
    }
}

fn is_set(cell: Cell) -> bool {
    matches!(cell, Cell::Bound | Cell::Conditional)
}

fn setter(way: Way, slot: &Slot, cell: Cell, value: &str, is_whole: bool) -> String {
    let name = &slot.name;
    match (way, slot.kind, cell) {
        (Way::LaneTypes, Kind::Flag, Cell::Bound) => format!(".{name}()"),
        (Way::LaneTypes, _, Cell::Conditional) => format!(".maybe_{name}({value})"),
        (Way::SharedBon, Kind::Slot, _) if is_whole => format!(".maybe_{name}({value})"),
        _ => format!(".{name}({value})"),
    }
}

fn site(engine: &Engine, way: Way, index: usize, lane: &Lane) -> String {
    // A generic site would never be instantiated, and a debug build would then measure nothing.
    let args = engine.generics().1.replace('M', "u8");
    let Lane {
        name, authority, ..
    } = lane;
    let given =
        cells(engine, lane).filter_map(|(slot, cell)| Some((slot, cell, value(slot, cell)?)));
    let set = given.clone().filter(|(_, cell, _)| is_set(*cell));
    let setter = |(slot, cell, (value, is_whole)): (&Slot, Cell, (String, bool))| {
        setter(way, slot, cell, &value, is_whole)
    };
    let assembly = |held: String, handle: &str| {
        format!(
            "Assembly {{ held: {held}, lane: Lane::{name}, resume: Some(Durability::{authority}({handle})) }}"
        )
    };
    let literal = |from_builder: bool| {
        let fields = join(cells(engine, lane), |(slot, cell)| {
            let field = &slot.name;
            let Some((mut value, is_whole)) = value(slot, cell) else {
                let empty = if slot.kind == Kind::Flag {
                    "false"
                } else {
                    "None"
                };
                return format!("{field}: {empty},");
            };
            if from_builder && is_set(cell) {
                value = format!("built.{field}");
            }
            if is_whole {
                format!("{field}: {value},")
            } else {
                format!("{field}: Some({value}),")
            }
        });
        format!("Capabilities {{ {fields} }}")
    };
    let mut items = String::new();
    let body = match way {
        Way::Literals => assembly(literal(false), "host.handle"),
        Way::LaneTypes => {
            let setters = join(set.filter(|(slot, ..)| !slot.is_shared), setter);
            let resume = authority.to_lowercase();
            let argument = match engine.style {
                _ if is_fork(lane) => "parent",
                Style::Real => "host",
                _ => "",
            };
            let checked = if lists_parents(engine, lane) {
                ".unwrap()"
            } else {
                ""
            };
            format!(
                "turn::lanes::{name}::builder({argument}){checked}{setters}.resume_{resume}(host.handle).build()"
            )
        }
        Way::SharedBon => assembly(
            format!("Capabilities::builder(){}.build()", join(given, setter)),
            "host.handle",
        ),
        Way::Bon | Way::TypedBuilder => {
            items = lane_struct(
                engine,
                way,
                name,
                set.clone().map(|(slot, cell, _)| (slot, cell)),
            );
            let (setters, assembly) = (join(set, setter), assembly(literal(true), "built.handle"));
            format!(
                "let built = {name}::builder(){setters}.handle(host.handle).build();\n{assembly}"
            )
        }
    };
    let parent = if is_fork(lane) {
        format!(", parent: &Assembly{args}")
    } else {
        String::new()
    };
    format!(
        "{items}pub fn site{index}<'a>(host: &'a Host{args}{parent}) -> Assembly{args} {{\n{body}\n}}\n"
    )
}

/// A peer's struct for one lane. A conditional cell must still be set, as it must with us.
fn lane_struct<'a>(
    engine: &Engine,
    way: Way,
    name: &str,
    set: impl Iterator<Item = (&'a Slot, Cell)>,
) -> String {
    let (derive, required) = match way {
        Way::Bon => ("bon::Builder", "#[builder(required)] "),
        _ => ("typed_builder::TypedBuilder", ""),
    };
    let fields = join(set, |(Slot { name, ty, kind, .. }, cell)| {
        match (cell, kind) {
            (Cell::Conditional, Kind::Slot) => format!("{required}{name}: Option<{ty}>,\n"),
            _ => format!("{name}: {ty},\n"),
        }
    });
    let is_generic = engine.style == Style::Varied && fields.contains("&'a M");
    let params = if is_generic {
        engine.generics().0
    } else {
        "<'a>"
    };
    format!(
        "#[derive({derive})]\npub struct {name}{params} {{\n{fields}handle: &'a dyn Handle,\n}}\n"
    )
}
