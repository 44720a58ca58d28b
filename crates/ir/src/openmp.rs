//! OpenMP directives, which decide only who runs a function and when. Data sharing is ordinary code by now.

use strum::{Display, EnumString};

use crate::{SignatureId, Value};

#[derive(Clone, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Directive {
    Parallel(Option<ProcBind>),
    Teams,
    /// Shares out the indexes below [`Clause::Count`]. The body gets its index, an `I64`, before its other arguments.
    /// Like `Single`, it ends with no barrier.
    Loop {
        schedule: Schedule,
        is_monotonic: bool,
        is_ordered: bool,
    },
    Single,
    Masked,
    /// With the name of its lock, which is the same in every file.
    Critical(String),
    Ordered,
    Task,
    Taskgroup,
    Barrier,
    Flush,
    Taskwait,
    Taskyield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum ProcBind {
    Master,
    Close,
    Spread,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Schedule {
    #[default]
    Static,
    Dynamic,
    Guided,
    Runtime,
}

/// What an operand of a directive is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Clause {
    If,
    Final,
    NumThreads,
    NumTeams,
    ThreadLimit,
    Filter,
    Priority,
    Count,
    Chunk,
    Depend(Dependence),
    /// Where the event of a detachable task is stored, before the task can start.
    Event,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Dependence {
    #[default]
    In,
    Out,
    MutexInOutSet,
    InOutSet,
}

impl Clause {
    pub fn ty(self) -> crate::Type {
        match self {
            Clause::If | Clause::Final => crate::Type::Bool,
            Clause::Count | Clause::Chunk => crate::Type::I64,
            Clause::Depend(_) | Clause::Event => crate::Type::Ptr,
            _ => crate::Type::I32,
        }
    }
}

/// The call that runs the block of a construct.
#[derive(Clone, Debug)]
pub struct Body {
    pub callee: Value,
    pub signature: SignatureId,
    pub args: Vec<Value>,
}

#[derive(Clone, Debug)]
pub struct Construct {
    pub directive: Directive,
    pub clauses: Vec<(Clause, Value)>,
    pub body: Option<Body>,
}

impl Construct {
    pub fn operands(&self) -> impl Iterator<Item = &Value> {
        let body = self.body.iter().flat_map(|body| std::iter::once(&body.callee).chain(&body.args));
        self.clauses.iter().map(|(_, value)| value).chain(body)
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let body = self.body.iter_mut().flat_map(|body| std::iter::once(&mut body.callee).chain(&mut body.args));
        self.clauses.iter_mut().map(|(_, value)| value).chain(body)
    }
}
