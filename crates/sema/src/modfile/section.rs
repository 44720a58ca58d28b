//! The declarations of one module, cut into pieces that can be found by name without parsing the others.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use syntax::ast::Ident;

use super::catalogue::{Catalogue, ModuleId, Version};
use super::exports::{Origins, compose_origins, parse_origin};
use super::header::{kinds_line, parse_kinds};
use super::stored::Stored;
use crate::DefaultKinds;
use crate::environment::Compiler;

/// What a piece declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It bears on more than the names in it, so it is analysed as soon as the module has a scope.
    Always,
    Variable,
    Type,
    Subprogram,
    /// These three are interface bodies.
    Separate,
    External,
    Abstract,
    Other,
}

const KINDS: [(Kind, &str); 8] = [
    (Kind::Always, "always"),
    (Kind::Variable, "variable"),
    (Kind::Type, "type"),
    (Kind::Subprogram, "subprogram"),
    (Kind::Separate, "separate"),
    (Kind::External, "external"),
    (Kind::Abstract, "abstract"),
    (Kind::Other, "other"),
];

/// These open the line before a piece. No line of Fortran that `unparse` writes starts so.
const PIECE: &str = "!:";
const DEFERRABLE_PIECE: &str = "!:?";

/// One statement, type definition, interface block or subprogram, to be written.
pub(super) struct Piece {
    pub kind: Kind,
    /// For a type or a procedure to which others can refer while it is unread: the dummy arguments, which PASS may name.
    pub outline: Option<Vec<Ident>>,
    pub names: Vec<Ident>,
    pub text: Vec<u8>,
}

pub(super) struct Section {
    pub kinds: DefaultKinds,
    pub compiler: Rc<Compiler>,
    /// That of a submodule, with the checksum of its whole interface.
    pub parent: Option<Version>,
    /// The use-associated names that the pieces refer to.
    pub imports: FxHashMap<Ident, Origins>,
    /// The modules that USE statements in the pieces name.
    pub used: Vec<ModuleId>,
    pub pieces: Vec<Piece>,
}

impl Section {
    pub fn compose(&self, catalogue: &Catalogue) -> Vec<u8> {
        let mut lines = kinds_line(self.kinds);
        let Compiler { options, version } = &*self.compiler;
        for (function, result) in [("compiler_options", options), ("compiler_version", version)] {
            if self.may_call(function) {
                let digits: String = result.bytes().map(|byte| format!("{byte:02x}")).collect();
                lines += &format!("!{function} {digits}\n");
            }
        }
        lines.extend(self.parent.iter().map(|parent| format!("!extends {parent}\n")));
        lines += &compose_origins("!uses", &self.imports, &self.used, catalogue);
        let mut text = lines.into_bytes();
        for piece in &self.pieces {
            let mark = if piece.outline.is_some() { DEFERRABLE_PIECE } else { PIECE };
            let kind = KINDS.iter().find(|it| it.0 == piece.kind).map_or("", |it| it.1);
            let words: Vec<_> = [mark, kind]
                .into_iter()
                .chain(piece.names.iter().chain(piece.outline.iter().flatten()).map(Ident::as_str))
                .collect();
            text.extend([words.join(" ").as_bytes(), b"\n", &piece.text].concat());
        }
        text
    }

    /// A function of an intrinsic module has its own name in the list of imports or in a USE statement of a piece.
    fn may_call(&self, function: &str) -> bool {
        self.imports.values().flatten().any(|origin| origin.name == function)
            || self.pieces.iter().any(|piece| memchr::memmem::find(&piece.text, function.as_bytes()).is_some())
    }
}

fn from_hexadecimal(digits: &str) -> Option<String> {
    let bytes = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok());
    String::from_utf8(bytes.collect::<Option<_>>()?).ok()
}

/// Where a piece is in its section.
#[derive(Debug)]
pub(super) struct Place {
    pub kind: Kind,
    /// Where the line before it starts.
    heading: usize,
    pub is_deferrable: bool,
    range: Range<usize>,
    pub is_read: bool,
}

#[derive(Debug, Default)]
pub(super) struct Entry {
    /// Positions in [`Index::pieces`].
    pub pieces: SmallVec<[usize; 1]>,
    pub origins: Origins,
}

/// A section that was read.
#[derive(Debug, Default)]
pub(super) struct Index {
    pub text: Stored,
    pub kinds: DefaultKinds,
    pub compiler: Compiler,
    pub parent: Option<Version>,
    pub used: Vec<ModuleId>,
    /// In the order of the source.
    pub pieces: Vec<Place>,
    /// The names that are still to be declared.
    pub entries: FxHashMap<Ident, Entry>,
}

impl Index {
    /// None if it is damaged.
    pub fn parse(text: &Stored, catalogue: &Catalogue) -> Option<Index> {
        let text = text.unpacked()?;
        let bytes = text.bytes();
        let mut starts: Vec<usize> = memchr::memmem::find_iter(bytes, b"\n!:").map(|at| at + 1).collect();
        starts.push(bytes.len());
        let mut index = Index { text: text.clone(), ..Index::default() };
        index.entries.reserve(starts.len());
        for line in str::from_utf8(&bytes[..starts[0]]).ok()?.lines() {
            index.parse_line(line, catalogue)?;
        }
        for pair in starts.windows(2) {
            let line_end = pair[0] + memchr::memchr(b'\n', &bytes[pair[0]..pair[1]])?;
            let mut words = str::from_utf8(&bytes[pair[0]..line_end]).ok()?.split(' ');
            let is_deferrable = words.next()? == DEFERRABLE_PIECE;
            let kind = words.next().and_then(|word| KINDS.iter().find(|it| it.1 == word))?.0;
            let names = words.take(if is_deferrable { 1 } else { usize::MAX });
            names.for_each(|name| index.entries.entry(name.into()).or_default().pieces.push(index.pieces.len()));
            index.pieces.push(Place {
                kind,
                heading: pair[0],
                is_deferrable,
                range: line_end + 1..pair[1],
                is_read: false,
            });
        }
        Some(index)
    }

    fn parse_line(&mut self, line: &str, catalogue: &Catalogue) -> Option<()> {
        let mut words = line.split(' ');
        match words.next()? {
            "!kinds" => self.kinds = parse_kinds(words)?,
            "!compiler_options" => self.compiler.options = from_hexadecimal(words.next()?)?,
            "!compiler_version" => self.compiler.version = from_hexadecimal(words.next()?)?,
            "!extends" => self.parent = Some(Version::parse(&mut words)?),
            "!uses" => {
                let module = catalogue.find(&Version::parse(&mut words)?)?;
                self.used.push(module);
                for (name, origin) in words.map(|word| parse_origin(word, module)) {
                    self.entries.entry(name).or_default().origins.push(origin);
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub fn text_of(&self, piece: usize) -> &[u8] {
        &self.text.bytes()[self.pieces[piece].range.clone()]
    }

    /// The position of a dummy argument of the procedure in a deferrable piece.
    pub fn dummy_position(&self, piece: usize, name: &str) -> Option<usize> {
        let Place { heading, range, .. } = &self.pieces[piece];
        let words = self.text.bytes()[*heading..range.start - 1].split(|&byte| byte == b' ');
        words.skip(3).position(|word| word == name.as_bytes())
    }

    pub fn declares(&self, name: &str) -> bool {
        self.entries.get(name).is_some_and(|entry| !entry.pieces.is_empty())
    }

    /// Whether a name stands for something that has a symbol in object files.
    pub fn has_symbol(&self, name: &str) -> bool {
        let has = |&piece: &usize| {
            // Of those that are always read, only COMMON and EQUIVALENCE declare names.
            matches!(
                self.pieces[piece].kind,
                Kind::Variable | Kind::Type | Kind::Subprogram | Kind::Separate | Kind::Always
            )
        };
        self.entries.get(name).is_some_and(|entry| entry.pieces.iter().any(has))
    }
}
