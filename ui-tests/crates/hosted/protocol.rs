#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lane {
    Lead,
    Serve,
    Fork,
}
