//! Writes users' text, and the names in it, as HTML.

use std::fmt::{self, Display, Formatter, Write};

use percent_encoding::utf8_percent_encode;

use crate::report::issue_url::{COMPONENT, IssueLinks};
use crate::report::rich_text::{OneLine, RichText, Span, Subject};

/// Displays a user's text as an element's content, or as an attribute's between double quotes.
pub(super) struct Escaped<'a>(pub(super) &'a str);

/// Displays a text with its names and issues as links.
pub(super) struct Html<'a>(pub(super) &'a RichText<'a>, pub(super) &'a IssueLinks);

/// Displays the id of a lane's or a capability's card.
pub(super) struct Id<'a>(pub(super) Subject<'a>);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(Escaping(f), "{}", OneLine(self.0))
    }
}

struct Escaping<'a, 'f>(&'a mut Formatter<'f>);

impl Write for Escaping<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut written = 0;
        for (at, byte) in text.bytes().enumerate() {
            let entity = match byte {
                b'&' => "&amp;",
                b'<' => "&lt;",
                b'>' => "&gt;",
                b'"' => "&quot;",
                _ => continue,
            };
            write!(self.0, "{}{entity}", &text[written..at])?;
            written = at + 1;
        }
        self.0.write_str(&text[written..])
    }
}

impl Display for Html<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(RichText(spans), links) = self;
        for span in spans {
            match *span {
                Span::Words(ref words) => f.write_str(words)?,
                Span::Quote(text) => Escaped(text).fmt(f)?,
                Span::Code(text) => write!(f, "<code>{}</code>", Escaped(text))?,
                Span::Name(subject) => {
                    let id = Id(subject);
                    let name = Escaped(subject.name());
                    write!(f, r##"<a class="name" href="#{id}">{name}</a>"##)?;
                }
                Span::Issue(issue) => match links.url(issue) {
                    Some(url) => {
                        let url = Escaped(&url);
                        let issue = Escaped(issue);
                        write!(f, r#"<a href="{url}" rel="noreferrer">{issue}</a>"#)?;
                    }
                    None => Escaped(issue).fmt(f)?,
                },
            }
        }
        Ok(())
    }
}

impl Display for Id<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Subject::Lane(name) => write!(f, "lane:{}", encoded(name)),
            Subject::Capability(name) => write!(f, "capability:{}", encoded(name)),
            Subject::Site(name) => write!(f, "site:{}", encoded(name)),
            Subject::Field(name) => write!(f, "field:{}", encoded(name)),
        }
    }
}

/// A name as part of an id. It has no `:` or `/`, so ids of different things cannot meet.
pub(super) fn encoded(name: &str) -> impl Display {
    utf8_percent_encode(name, COMPONENT)
}
