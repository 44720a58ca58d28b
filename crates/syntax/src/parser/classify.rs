//! Tells what kind of statement comes next. No word is reserved, so an assignment is looked for first.

use super::Parser;
use super::nesting::Ending;
use crate::ast::{ImageControl, IoKind};
use crate::characters::{continues_name, skip, starts_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Action(ActionKey),
    Construct(ConstructKey),
    Specification(SpecificationKey),
    Unit(UnitKey),
    // These may stand among both declarations and executable statements.
    Data,
    Entry,
    Format,
    Namelist,
    Directive,
    /// An executable directive. An END directive is an `End`.
    OpenMp,
    // These belong to one kind of definition or construct.
    Enumerator,
    Final,
    Map,
    ModuleProcedure,
    Sequence,
    Union,
    Case,
    Contains,
    Else,
    ElseIf,
    ElseWhere,
    Rank,
    TypeGuard,
    /// `None` for a plain END.
    End(Option<Ending>),
    EndOfFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ActionKey {
    Allocate,
    Assign,
    Assignment,
    Call,
    Continue,
    Cycle,
    Deallocate,
    ErrorStop,
    Exit,
    FailImage,
    Forall,
    GoTo,
    If,
    Image(ImageControl),
    Io(IoKind),
    Nullify,
    Pause,
    Return,
    Stop,
    Where,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ConstructKey {
    Associate,
    Block,
    ChangeTeam,
    Critical,
    Do,
    Forall,
    If,
    SelectCase,
    SelectRank,
    SelectType,
    Where,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SpecificationKey {
    AbstractInterface,
    Attribute,
    Codimension,
    Common,
    Dimension,
    Enum,
    EnumerationType,
    Equivalence,
    Generic,
    Implicit,
    Import,
    Interface,
    OpenMp,
    Parameter,
    Private,
    Procedure,
    Public,
    Record,
    Structure,
    TypeDeclaration,
    TypeDefinition,
    Use,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnitKey {
    BlockData,
    Module,
    Program,
    Submodule,
    Subprogram(Ending),
}

/// The statements that start with a letter. A keyword comes before any shorter one that it starts with.
fn keywords(letter: u8) -> &'static [(&'static str, Key)] {
    use Key::{Action, Construct, Specification, Unit};
    use {ActionKey as A, ConstructKey as C, ImageControl as I, SpecificationKey as S};
    const ATTRIBUTE: Key = Specification(S::Attribute);
    const TYPE: Key = Specification(S::TypeDeclaration);
    const SUBROUTINE: Key = Unit(UnitKey::Subprogram(Ending::Subroutine));
    match letter {
        b'a' => &[
            ("abstract interface", Specification(S::AbstractInterface)),
            ("allocatable", ATTRIBUTE),
            ("allocate", Action(A::Allocate)),
            ("assign", Action(A::Assign)),
            ("associate", Construct(C::Associate)),
            ("asynchronous", ATTRIBUTE),
        ],
        b'b' => &[
            ("backspace", Action(A::Io(IoKind::Backspace))),
            ("bind", ATTRIBUTE),
            ("block data", Unit(UnitKey::BlockData)),
            ("block", Construct(C::Block)),
            ("byte", TYPE),
        ],
        b'c' => &[
            ("call", Action(A::Call)),
            ("case", Key::Case),
            ("change team", Construct(C::ChangeTeam)),
            ("character", TYPE),
            ("class default", Key::TypeGuard),
            ("class is", Key::TypeGuard),
            ("classof", TYPE),
            ("class", TYPE),
            ("close", Action(A::Io(IoKind::Close))),
            ("codimension", Specification(S::Codimension)),
            ("common", Specification(S::Common)),
            ("complex", TYPE),
            ("contains", Key::Contains),
            ("contiguous", ATTRIBUTE),
            ("continue", Action(A::Continue)),
            ("critical", Construct(C::Critical)),
            ("cycle", Action(A::Cycle)),
        ],
        b'd' => &[
            ("data", Key::Data),
            ("deallocate", Action(A::Deallocate)),
            ("dimension", Specification(S::Dimension)),
            ("double complex", TYPE),
            ("double precision", TYPE),
            ("do", Construct(C::Do)),
        ],
        b'e' => &[
            ("elemental", SUBROUTINE),
            ("else if", Key::ElseIf),
            ("else where", Key::ElseWhere),
            ("else", Key::Else),
            ("end file", Action(A::Io(IoKind::Endfile))),
            ("end", Key::End(None)),
            ("entry", Key::Entry),
            ("enumeration type", Specification(S::EnumerationType)),
            ("enumerator", Key::Enumerator),
            ("enum", Specification(S::Enum)),
            ("equivalence", Specification(S::Equivalence)),
            ("error stop", Action(A::ErrorStop)),
            ("event post", Action(A::Image(I::EventPost))),
            ("event wait", Action(A::Image(I::EventWait))),
            ("exit", Action(A::Exit)),
            ("external", ATTRIBUTE),
        ],
        b'f' => &[
            ("fail image", Action(A::FailImage)),
            ("final", Key::Final),
            ("flush", Action(A::Io(IoKind::Flush))),
            ("forall", Action(A::Forall)),
            ("format", Key::Format),
            ("form team", Action(A::Image(I::FormTeam))),
            ("function", Unit(UnitKey::Subprogram(Ending::Function))),
        ],
        b'g' => &[("generic", Specification(S::Generic)), ("go to", Action(A::GoTo))],
        b'i' => &[
            ("if", Action(A::If)),
            ("implicit", Specification(S::Implicit)),
            ("import", Specification(S::Import)),
            ("impure", SUBROUTINE),
            ("inquire", Action(A::Io(IoKind::Inquire))),
            ("integer", TYPE),
            ("intent", ATTRIBUTE),
            ("interface", Specification(S::Interface)),
            ("intrinsic", ATTRIBUTE),
        ],
        b'l' => &[("lock", Action(A::Image(I::Lock))), ("logical", TYPE)],
        b'm' => &[("map", Key::Map), ("module", Unit(UnitKey::Module))],
        b'n' => &[
            ("namelist", Key::Namelist),
            ("non_recursive", SUBROUTINE),
            ("notify wait", Action(A::Image(I::NotifyWait))),
            ("nullify", Action(A::Nullify)),
        ],
        b'o' => &[("open", Action(A::Io(IoKind::Open))), ("optional", ATTRIBUTE)],
        b'p' => &[
            ("parameter", Specification(S::Parameter)),
            ("pause", Action(A::Pause)),
            ("pointer", ATTRIBUTE),
            ("print", Action(A::Io(IoKind::Print))),
            ("private", Specification(S::Private)),
            ("procedure", Specification(S::Procedure)),
            ("program", Unit(UnitKey::Program)),
            ("protected", ATTRIBUTE),
            ("public", Specification(S::Public)),
            ("pure", SUBROUTINE),
        ],
        b'r' => &[
            ("record", Specification(S::Record)),
            ("rank", Key::Rank),
            ("read", Action(A::Io(IoKind::Read))),
            ("real", TYPE),
            ("recursive", SUBROUTINE),
            ("return", Action(A::Return)),
            ("rewind", Action(A::Io(IoKind::Rewind))),
        ],
        b's' => &[
            ("structure", Specification(S::Structure)),
            ("save", ATTRIBUTE),
            ("select case", Construct(C::SelectCase)),
            ("select rank", Construct(C::SelectRank)),
            ("select type", Construct(C::SelectType)),
            ("sequence", Key::Sequence),
            ("simple", SUBROUTINE),
            ("stop", Action(A::Stop)),
            ("submodule", Unit(UnitKey::Submodule)),
            ("subroutine", SUBROUTINE),
            ("sync all", Action(A::Image(I::SyncAll))),
            ("sync images", Action(A::Image(I::SyncImages))),
            ("sync memory", Action(A::Image(I::SyncMemory))),
            ("sync team", Action(A::Image(I::SyncTeam))),
        ],
        b't' => &[("target", ATTRIBUTE), ("typeof", TYPE), ("type", Specification(S::TypeDefinition))],
        b'u' => &[
            ("union", Key::Union),
            ("unlock", Action(A::Image(I::Unlock))),
            ("unsigned", TYPE),
            ("use", Specification(S::Use)),
        ],
        b'v' => &[("value", ATTRIBUTE), ("volatile", ATTRIBUTE)],
        b'w' => &[
            ("wait", Action(A::Io(IoKind::Wait))),
            ("where", Action(A::Where)),
            ("write", Action(A::Io(IoKind::Write))),
        ],
        _ => &[],
    }
}

impl Parser<'_> {
    pub(super) fn classify_statement(&mut self) -> Key {
        if let Some(colon) = self.after_name(self.position)
            && self.byte(colon) == b':'
            && self.byte(colon + 1) != b':'
        {
            self.construct_name = self.optional_name();
            self.move_to(colon + 1);
        }
        // A Hollerith string in a format may hold anything.
        let format = self.label.and_then(|_| self.after_keyword(self.position, "format"));
        if let Some(open) = format.filter(|&open| self.format_end(open) == Some(self.text.len())) {
            (self.key_start, self.position) = (self.position, open);
            return Key::Format;
        }
        self.classify()
    }

    /// Also reads the keyword, unless it is a type, an attribute, a prefix or a type guard.
    pub(super) fn classify(&mut self) -> Key {
        use SpecificationKey::{Attribute, TypeDeclaration};
        let start = self.position;
        self.key_start = start;
        if let Some(key) = self.assignment_or_loop() {
            return key;
        }
        let mut candidates = keywords(self.peek()).iter().chain(self.dec_keywords());
        let found = candidates.find_map(|&(keyword, key)| Some((key, self.keyword_end(start, keyword)?)));
        let Some((key, end)) = found.or_else(|| self.joined_keywords()) else { return Key::Action(ActionKey::Unknown) };
        self.move_to(end);
        let key = self.refine(key);
        if let Key::Specification(Attribute | TypeDeclaration) | Key::Unit(UnitKey::Subprogram(_)) | Key::TypeGuard =
            key
        {
            self.position = start;
        }
        key
    }

    fn dec_keywords(&self) -> impl Iterator<Item = &'static (&'static str, Key)> + use<> {
        const ATTRIBUTE: Key = Key::Specification(SpecificationKey::Attribute);
        static ATTRIBUTES: [(&str, Key); 2] = [("automatic", ATTRIBUTE), ("static", ATTRIBUTE)];
        static TRANSFERS: [(&str, Key); 3] = [
            ("accept", Key::Action(ActionKey::Io(IoKind::Read))),
            ("decode", Key::Action(ActionKey::Io(IoKind::Decode))),
            ("encode", Key::Action(ActionKey::Io(IoKind::Encode))),
        ];
        let dec = self.options.dec;
        ATTRIBUTES.iter().filter(move |_| dec.storage_attributes).chain(TRANSFERS.iter().filter(move |_| dec.is_on))
    }

    /// Whether DEC's TYPE, which prints, has been read: a format or a format and a comma follow.
    fn at_type_as_print(&self) -> bool {
        let has_items = self.after_name(self.position).is_some_and(|next| self.byte(next) == b',');
        self.options.dec.is_on && (has_items || matches!(self.peek(), b'*' | b'\'' | b'"' | b'0'..=b'9'))
    }

    /// `enddo` and `dowhile`, whose first word is followed by a letter even in free form.
    fn joined_keywords(&self) -> Option<(Key, usize)> {
        let ending = Ending::ALL.iter().any(|ending| self.keyword_end(self.position + 3, ending.keyword()).is_some());
        if self.at("end") && ending {
            Some((Key::End(None), self.position + 3))
        } else {
            self.at("dowhile").then_some((Key::Construct(ConstructKey::Do), self.position + 2))
        }
    }

    fn assignment_or_loop(&mut self) -> Option<Key> {
        let mut index = self.after_name(self.position)?;
        loop {
            index = match self.byte(index) {
                b'(' | b'[' => self.after_group(index)?,
                b'%' => self.after_name(self.after_blank(index + 1))?,
                b'.' if self.selects_component(index) => self.after_name(self.after_blank(index + 1))?,
                b'=' if self.at_list_with_comparison(index) => return None,
                b'=' => break,
                _ => return None,
            };
        }
        if self.fixed_form {
            let innermost = self.open.last().map(|open| open.ending);
            let is_old_parameter = self.at("parameter") && self.may_lack_parentheses();
            if matches!(
                innermost,
                Some(Ending::Type | Ending::Enum | Ending::EnumerationType | Ending::Structure | Ending::Map)
            ) || is_old_parameter && index > self.position + 9
            {
                return None;
            }
            // `do 10 i = 1, 5` differs from `do 10 i = 1.5` only in its comma.
            let comma = || self.find_outside_brackets(index, |index| self.text[index] == b',');
            if self.at("do") && comma().is_some_and(|comma| self.text[comma] == b',') {
                self.eat("do");
                return Some(Key::Construct(ConstructKey::Do));
            }
        }
        Some(Key::Action(ActionKey::Assignment))
    }

    /// Up to its `==`, which is at `index`, `write (*, *) (a) == b` looks like an assignment.
    fn at_list_with_comparison(&self, index: usize) -> bool {
        self.byte(index + 1) == b'='
            && ["write", "inquire"].into_iter().any(|keyword| self.keyword_end(self.position, keyword).is_some())
    }

    /// Decides between the statements that start with one keyword, which has been read.
    fn refine(&mut self, key: Key) -> Key {
        use SpecificationKey::{TypeDeclaration, TypeDefinition};
        let (start, end) = (self.key_start, self.text.len());
        let innermost = self.open.last().map(|open| open.ending);
        match key {
            Key::Action(ActionKey::If) => match self.after_group(self.position) {
                Some(next) if &self.text[next..] == b"then" => Key::Construct(ConstructKey::If),
                None if self.text.ends_with(b"then") => Key::Construct(ConstructKey::If),
                _ => key,
            },
            Key::Action(ActionKey::Where) if self.after_group(self.position) == Some(end) => {
                Key::Construct(ConstructKey::Where)
            }
            Key::Action(ActionKey::Forall) if self.after_group(self.position) == Some(end) => {
                Key::Construct(ConstructKey::Forall)
            }
            // The name of an IF construct may be `if` or `where`, or in fixed form start with either.
            Key::ElseIf | Key::ElseWhere
                if !self.at("(")
                    && self.open.last().is_some_and(|open| open.ending == Ending::If && open.name.is_some()) =>
            {
                self.move_to(start + "else".len());
                Key::Else
            }
            Key::End(None) => {
                let in_block = innermost == Some(Ending::Block);
                let mut endings = Ending::ALL.into_iter().filter(|&ending| !(in_block && ending == Ending::BlockData));
                Key::End(endings.find(|ending| self.keyword(ending.keyword())))
            }
            Key::Unit(UnitKey::Module) if self.open.is_empty() => key,
            Key::Unit(UnitKey::Module) if self.keyword("procedure") => Key::ModuleProcedure,
            Key::Unit(UnitKey::Module | UnitKey::Subprogram(_)) => self.subprogram_key().unwrap_or(key),
            Key::Specification(TypeDefinition) if self.at_type_as_print() => Key::Action(ActionKey::Io(IoKind::Print)),
            Key::Specification(TypeDefinition) if self.at("(") => self.refine(Key::Specification(TypeDeclaration)),
            Key::Specification(TypeDefinition)
                if self.in_select()
                    && self.after_keyword(self.position, "is").is_some_and(|next| self.byte(next) == b'(') =>
            {
                Key::TypeGuard
            }
            // `type offset` in fixed form, and `type of(k)`.
            Key::Specification(TypeDeclaration)
                if self.text[start..].starts_with(b"typeof")
                    && self.after_group(self.position).is_none_or(|next| next == end) =>
            {
                self.move_to(start + "type".len());
                Key::Specification(TypeDefinition)
            }
            // In fixed form, `real function f(n)` declares an array unless a subprogram is expected.
            Key::Specification(TypeDeclaration) if !self.fixed_form || self.expects_subprogram() => {
                self.subprogram_key().unwrap_or(key)
            }
            _ => key,
        }
    }

    /// The key of the statement if its prefixes lead to SUBROUTINE or FUNCTION.
    fn subprogram_key(&self) -> Option<Key> {
        let (mut index, mut has_type) = (self.key_start, false);
        loop {
            let mut prefixes = super::unit::PREFIXES.iter().map(|prefix| prefix.0);
            if let Some(next) = prefixes.find_map(|prefix| self.after_keyword(index, prefix)) {
                index = next;
            } else if !has_type && let Some(next) = self.after_declared_type(index) {
                (index, has_type) = (next, true);
            } else {
                break;
            }
        }
        if !has_type && self.after_keyword(index, "subroutine").is_some() {
            return Some(Key::Unit(UnitKey::Subprogram(Ending::Subroutine)));
        }
        let open = self.after_length(self.after_name(self.after_keyword(index, "function")?)?);
        let close = skip(self.text, open + 1, |byte| continues_name(byte) || matches!(byte, b',' | b' '));
        let has_names = self.byte(open) == b'(' && self.byte(close) == b')' && !self.byte(open + 1).is_ascii_digit();
        let is_last =
            self.after_blank(close + 1) == self.text.len() || starts_name(self.byte(self.after_blank(close + 1)));
        let is_function = !self.fixed_form || !self.open.is_empty() || has_names && is_last;
        is_function.then_some(Key::Unit(UnitKey::Subprogram(Ending::Function)))
    }
}
