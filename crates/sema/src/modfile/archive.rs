//! The parts of a module file of format `v2`. Each is a line with its length, and then that many bytes.

use std::io::Write;

use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, Form, Known, ModuleId, Version};
use super::header::{self, Fault};
use super::stored::Stored;

const FORMS: [(Form, &str); 3] = [(Form::Pieces, "v2"), (Form::Whole, "v1"), (Form::Gfortran, "gfortran")];

/// The file's own module, or a copy of one that it needs.
pub(super) struct Member<'f> {
    pub version: Version,
    pub form: Form,
    pub text: Stored,
    pub bodies: Option<Stored>,
    /// Its own file was in the directory that this one was written to.
    pub was_beside: bool,
    /// Positions among the copies. Most members are known already, so they are not parsed until asked for.
    needs: std::str::Split<'f, char>,
}

impl Member<'_> {
    /// `copies` has those that come before it, if it is one.
    pub fn needs(&self, copies: &[ModuleId]) -> Option<Vec<ModuleId>> {
        self.needs.clone().map(|word| copies.get(word.parse::<usize>().ok()?).copied()).collect()
    }
}

pub(super) struct Archive<'f> {
    pub own: Member<'f>,
    pub exports: Stored,
    /// Each after those that it needs.
    pub copies: Vec<Member<'f>>,
}

pub(super) fn parse(file: &Stored) -> Result<Archive<'_>, Fault> {
    let (start, length) = header::check(file.bytes(), header::CURRENT)?;
    parse_parts(file, start).filter(|_| start + length == file.bytes().len()).ok_or(Fault::Damaged)
}

fn parse_parts(file: &Stored, mut start: usize) -> Option<Archive<'_>> {
    let bytes = file.bytes();
    let mut members: Vec<Member> = Vec::new();
    let mut exports = None;
    while start < bytes.len() {
        let line_end = start + memchr::memchr(b'\n', &bytes[start..])?;
        let mut words = str::from_utf8(&bytes[start..line_end]).ok()?.split(' ');
        let kind = words.next()?;
        start = (line_end + 1).checked_add(words.next()?.parse().ok()?).filter(|&end| end <= bytes.len())?;
        let part = |is_packed| file.part(line_end + 1..start, is_packed);
        match (kind, members.len()) {
            ("!module", 0) | ("!copy", 1..) => {
                let version = Version::parse(&mut words)?;
                let form = words.next().and_then(|word| FORMS.iter().find(|it| it.1 == word))?.0;
                let was_beside = words.next()? == "beside";
                let text = part(kind == "!copy");
                members.push(Member { version, form, text, bodies: None, was_beside, needs: words });
            }
            ("!exports", 1) => exports = Some(part(false)),
            ("!bodies", _) => members.last_mut()?.bodies = Some(part(true)),
            _ => return None,
        }
    }
    let exports = exports?;
    let own = Some(members.remove(0)).filter(|own| own.form == Form::Pieces)?;
    Some(Archive { own, exports, copies: members })
}

/// `copies` has each module after those that it needs.
pub(super) fn compose(catalogue: &mut Catalogue, own: ModuleId, exports: &[u8], copies: &[ModuleId]) -> Vec<u8> {
    copies.iter().for_each(|&copy| catalogue[copy].pack());
    let positions: FxHashMap<ModuleId, usize> = copies.iter().copied().zip(0..).collect();
    let describe = |known: &Known| {
        let form = FORMS.iter().find(|it| it.0 == known.form).map_or("", |it| it.1);
        let needs: String = known.needs.iter().map(|need| format!(" {}", positions[need])).collect();
        let place = if known.home == catalogue[own].home { "beside" } else { "elsewhere" };
        format!(" {} {form} {place}{needs}", known.version)
    };
    let mut parts = Vec::new();
    let mut add = |kind: &str, details: &str, bytes: &[u8]| {
        _ = writeln!(parts, "{kind} {}{details}", bytes.len());
        parts.extend_from_slice(bytes);
    };
    let own = &catalogue[own];
    add("!module", &describe(own), own.text.bytes());
    add("!exports", "", exports);
    own.bodies.iter().for_each(|bodies| add("!bodies", "", bodies.bytes()));
    for known in copies.iter().map(|&id| &catalogue[id]) {
        known.packed_text.iter().for_each(|text| add("!copy", &describe(known), text.bytes()));
        known.bodies.iter().for_each(|bodies| add("!bodies", "", bodies.bytes()));
    }
    header::with_first_line(header::CURRENT, &parts)
}
