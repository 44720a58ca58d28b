//! Integer array statements whose sections overlap: masks, shifts, reshaping, reductions, WHERE and FORALL.

mod expression;

use expression::{Generator, MAX_EXTENT, MAX_VALUE, Variable};

use crate::generate::choices::Choose;
use crate::generate::join;
use crate::generate::kernel::Kernel;

const STATEMENTS: usize = 3;

/// `d` is a dummy argument of assumed shape. The last four are used once they are defined.
const DECLARATIONS: &str = "\
  integer :: d(0:, :), a(6), i, j, k, z
  integer, target :: m(6, 6), c(-1:4, 6, 2:7)
  type(cell) :: t(6)
  integer, allocatable :: u(:), w(:, :)
  integer, pointer :: p(:), q(:, :)
  z = unknown";

pub fn kernel(kernel: &mut Kernel) {
    let body = statements(kernel);
    let is_called = |procedure: &&str| {
        let name = procedure.split('(').next().and_then(|heading| heading.rsplit(' ').next()).unwrap_or_default();
        body.contains(&format!("{name}("))
    };
    let procedures = include_str!("procedures.f90").split("\n\n").filter(is_called);
    kernel.procedures.extend(procedures.map(str::to_owned));
    kernel.procedures.push(format!("subroutine sections(d)\n  {DECLARATIONS}\n{body}end subroutine"));
    kernel.specifications.push("type cell\n  integer(2) :: padding\n  integer :: x, y\nend type".to_owned());
    kernel.declarations.push("integer :: whole(12, 6)".to_owned());
    let rows = kernel.pick(&["12:1:-2", "4:9"]);
    kernel.line(format!("call sections(whole({rows}, :))"));
}

fn statements(kernel: &mut Kernel) -> String {
    let fixed = |name, lower: &[i32]| Variable { name, dimensions: lower.iter().map(|&at| (at, MAX_EXTENT)).collect() };
    let variables = vec![
        fixed(("a", ""), &[1]),
        fixed(("m", ""), &[1, 1]),
        fixed(("c", ""), &[-1, 1, 2]),
        fixed(("d", ""), &[0, 1]),
        fixed(("t", "%x"), &[1]),
        fixed(("t", "%y"), &[1]),
    ];
    let fill = |variable: &Variable| format!("call fill({0}, size({0}), {1})", variable.whole(), kernel.rng().u8(..));
    let mut lines: Vec<String> = variables.iter().map(fill).collect();
    let show = |name: &str| format!("call show('{name}', {name})");
    let mut generator = Generator { choices: kernel.choices(), variables, indexes: Vec::new() };
    for _ in 0..STATEMENTS {
        generator.optional(|generator| {
            let favourite = generator.choices.rng().usize(..generator.variables.len());
            generator.variables.swap(0, favourite);
            for defined in generator.statement(&mut lines) {
                lines.push(show(&defined));
            }
        });
    }
    lines.extend(generator.variables.iter().map(|variable| show(&variable.whole())));
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

impl Generator<'_> {
    /// Adds the lines of one statement, and gives the variables that it defines.
    fn statement(&mut self, lines: &mut Vec<String>) -> Vec<String> {
        let rank = self.pick(&[1, 1, 1, 2, 2, 2, 3]);
        let (shape, mut defined) = (self.shape(rank), Vec::new());
        match self.choices.rng().u32(..16) {
            0..3 => self.where_construct(&shape, 1, lines, &mut defined),
            3..6 => self.forall(&shape[1..], lines, &mut defined),
            6 | 7 if rank < 3 => {
                let (name, value) = (["u", "w"][rank - 1], self.value(&shape, 2).within(MAX_VALUE).0);
                // The parentheses make the lower bounds 1.
                lines.push(format!("{name} = ({value})"));
                defined.push(self.redefine(name, &shape));
            }
            8 | 9 if rank < 3 => {
                let name = ["p", "q"][rank - 1];
                let is_target = |variable: &&Variable| ["m", "c", "p", "q"].contains(&variable.name.0);
                let target = loop {
                    let targets: Vec<_> = self.variables.iter().filter(is_target).cloned().collect();
                    let target = &targets[self.choices.rng().usize(..targets.len())];
                    if let Some(part) = self.part_of(target, &shape, &[], false) {
                        break part;
                    }
                };
                lines.push(format!("{name}({}) => {target}", join(shape.iter().map(|_| "1:"))));
                defined.push(self.redefine(name, &shape));
            }
            10 => {
                let (variable, part) = self.part(&shape, &[], false);
                lines.push(match self.choices.rng().bool() {
                    true => format!("call rotate({part}, {})", shape.iter().product::<i32>()),
                    false => format!("call replace({part}, ({}))", self.conforming(&shape, 1).0),
                });
                defined.push(variable.whole());
            }
            _ => lines.push(self.assignment(&shape, 3, &mut defined)),
        }
        defined
    }

    fn redefine(&mut self, name: &'static str, shape: &[i32]) -> String {
        self.variables.retain(|variable| variable.name.0 != name);
        self.variables
            .push(Variable { name: (name, ""), dimensions: shape.iter().map(|&extent| (1, extent)).collect() });
        name.to_owned()
    }

    fn assignment(&mut self, shape: &[i32], most_depth: u32, defined: &mut Vec<String>) -> String {
        let (variable, part) = self.part(shape, &self.indexes.clone(), true);
        defined.push(variable.whole());
        // With subscripts, an allocatable keeps its bounds whatever the value's are.
        let colons = format!("({})", join(shape.iter().map(|_| ":")));
        let colons = if ["u", "w"].contains(&part.as_str()) { &colons } else { "" };
        let depth = self.choices.rng().u32(..=most_depth);
        format!("{part}{colons} = {}", self.conforming(shape, depth).within(MAX_VALUE).0)
    }

    fn where_construct(&mut self, shape: &[i32], nesting: u32, lines: &mut Vec<String>, defined: &mut Vec<String>) {
        let mask = self.mask(shape, 1);
        if self.choices.rng().bool() {
            return lines.push(format!("where ({mask}) {}", self.assignment(shape, 2, defined)));
        }
        let mut heads = vec![format!("where ({mask})")];
        if self.one_in(3) {
            heads.push(format!("elsewhere ({})", self.mask(shape, 0)));
        }
        heads.extend(self.choices.rng().bool().then(|| "elsewhere".to_owned()));
        for head in heads {
            lines.push(head);
            lines.push(self.assignment(shape, 1, defined));
            if nesting > 0 && self.one_in(4) {
                self.where_construct(shape, nesting - 1, lines, defined);
            }
        }
        lines.push("end where".to_owned());
    }

    fn forall(&mut self, shape: &[i32], lines: &mut Vec<String>, defined: &mut Vec<String>) {
        let count = if shape.len() < 2 && self.choices.rng().bool() { 2 } else { 1 };
        let indexes: Vec<_> = ["i", "j"][..count].iter().map(|&name| (name, self.extent())).collect();
        let mut header = join(indexes.iter().map(|&(name, count)| match self.one_in(4) {
            true => format!("{name} = {}:1:-1", self.number(count)),
            false => format!("{name} = 1:{}", self.number(count)),
        }));
        self.indexes = indexes;
        if self.one_in(3) {
            header += &format!(", {}", self.mask(&[], 0));
        }
        lines.push(format!("forall ({header})"));
        for _ in 0..self.pick(&[1, 1, 2]) {
            if !shape.is_empty() && self.one_in(4) {
                self.where_construct(shape, 0, lines, defined);
            } else {
                lines.push(self.assignment(shape, 2, defined));
            }
        }
        lines.push("end forall".to_owned());
        self.indexes.clear();
    }
}
