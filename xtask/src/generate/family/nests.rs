//! Nests of the shapes that are interchanged, blocked, jammed, fused or distributed, with random changes that may
//! forbid it.
//!
//! The arrays hold whole numbers from 0 to 97, so all arithmetic is exact. A statement takes differences of its operands,
//! so its result depends on the order of the iterations. Any subscript lies within the storage of any array.

use super::some;
use crate::generate::choices::Choose;
use crate::generate::kernel::Kernel;

/// Capitals stand for arrays, of which two may be one. A line with `?` may be left out. `do i` has the bounds of its
/// index, unless a word asks for others. The operands of an assignment follow `=`.
const SHAPES: &[&str] = &[
    "do j; do i; ?C(i,j) = C(i,j); do k; C(i,j) = C(i,j) A(i,k) B(k,j); end; ?D(i,j) = C(i,j); end; end",
    "do j; do k; ?t = B(k,j); do i; C(i,j) = C(i,j) A(i,k) t; end; end; end",
    "do j; do k; do i; C(i,j) = C(i,j) A(i,k) B(k,j); end; end; end",
    "do k; do i; C(i,1) = C(i,1) A(i,k); end; ?D(k,1) = C(2,1); end",
    "do i; ?D(i,1) = B(i,2); do j; ?t = A(i,j); C(i,j) = A(i,j) B(i,j) t; end; ?s = s t; end",
    "do j; do i; C(i,j) = A(j,i); ?D(j,i) = B(i,j); end; end",
    "do j; ?C(1,j) = A(1,j); do i; C(i,j) = C(i-1,j) A(i,j); end; ?do i down; C(i,j) = C(i+1,j) B(i,j); ?end; end",
    "do j; do i; C(i,j) = C(i-1,j) C(i+1,j-1) C(i,j+1) C(i-1,j+1); end; end",
    "do j; s = A(1,j); do i ragged; s = s A(i,j) B(i,1); end; C(j,1) = s; end",
    "do j; s = A(1,j); do i listed; s = s A(i,j) B(i,1); end; C(j,1) = s; ?D(j,1) = C(j-2,1); end",
    "do j; do i; extreme A(i,j) B(i,j) A(i+1,j); ?C(i,j) = A(i,j); ?D(i,j) = B(i,j) A(i,j); end; end",
    "do j; s = A(1,j); do i; s = s A(i,j); C(i,j) = s; end; ?D(j,1) = s; end",
    "do j; do i; C(i,j) = A(i,j-1) A(i,j) A(i,j+1) A(i,j+2) A(i,j-2); end; end",
    "do j; do i; C(i,j) = A(i,j) B(i,j-1); end; end; do j; do i; D(i,j) = C(i+1,j) C(i,j+1); end; end; \
     ?do j; ?do i; A(i,j) = D(i,j) C(i,j); ?end; ?end",
    "do j; do i; C(i,j) = A(i,j) B(i,j); end; end; do j; do i; ?t = C(i,j); D(i,j) = C(i,j) A(i,j); end; end",
    "do i; C(i,1) = A(i,1) B(i,2); end; ?t = C(2,1); do i; D(i,1) = C(i,1) t; end",
    "C(:,:) = A(:,:) B(:,:); D(:,:) = C(:,:) A(:,:); ?A(:,:) = D(:,:) t",
    "do j; do i; t = exp A(i,j); ?if; C(i,j) = C(i-1,j) t; ?s = s t; end; end",
    "do j; do i short; C(i,j) = A(i,j) B(i,j-1) A(i,j+1) D(i,1) B(1,j); ?s = s C(i,j); end; end",
    "do j; do i even; C(i,j) = C(i,j-1) A(i,j); C(i+1,j) = C(i+1,j-1) C(i,j+1); end; end",
    "do i even; C(i,1) = C(i,nk) A(i,1); C(i+1,1) = C(i+1,nk) C(i,nk); end",
    "do i even; C(i,nj) = A(i,1); D(i,1) = C(i,nk); C(i+1,nj) = D(i,1) B(i,1); end",
    "do j; do i; record A(i,j); end; end",
];

/// The last three are long enough to be cut into blocks.
const EXTENTS: &[(usize, [u32; 3])] = &[
    (2, [0, 5, 3]),
    (2, [3, 0, 13]),
    (3, [5, 5, 5]),
    (6, [13, 14, 9]),
    (8, [37, 23, 18]),
    (6, [21, 21, 21]),
    (3, [150, 70, 5]),
    (1, [70, 3, 150]),
    (1, [530, 5, 135]),
];

const ARRAYS: [&str; 4] = ["a", "b", "c", "d"];
/// No subscript is further than this outside the range of its index.
const MARGIN: u32 = 4;

pub fn kernel(kernel: &mut Kernel) {
    let extents = kernel.weighted(EXTENTS);
    let side = extents.into_iter().max().unwrap_or(0).max(8) + MARGIN;
    let ty = kernel.pick(&["real(8)", "real(8)", "real(8)", "real(4)", "integer"]);
    kernel.block(|kernel| {
        some(kernel, 3, |kernel| nest(kernel, ty));
        // Otherwise they are dead after their loops.
        for scalar in ["s", "t", "i", "j"] {
            if kernel.one_in(4) {
                kernel.line(format!("call show('{scalar}', int({scalar}))"));
            }
        }
    });
    let body = std::mem::take(&mut kernel.statements).join("\n");
    let (dummies, actuals) = arguments(kernel, ty, side, body.contains(':'));
    let [ni, nj, nk] =
        extents.map(|extent| if kernel.one_in(4) { format!("{extent}") } else { format!("{extent} + unknown") });
    kernel.procedures.push(format!(
        "subroutine nests(a, b, c, d, ld)\n  integer :: ld, ni, nj, nk, i, j, k, found(3), cuts(0:3)\n  {dummies}\n  {ty} :: s, t\n  \
         ni = {ni}; nj = {nj}; nk = {nk}\n  s = 1; t = 2; i = 3; j = 4; found = 0; cuts = [2, 1, 4, 3] + unknown\n{body}\n  call show('found', found)\n\
         end subroutine"
    ));
    let first = 1 - MARGIN as i32;
    kernel.declarations.push(format!("{ty}, allocatable, target :: pool(:, :, :)\ninteger :: i, j, k, sums(5)"));
    kernel.line(format!(
        "allocate (pool({first}:{side}, {first}:{side}, 5))\n\
         do concurrent (i = {first}:{side}, j = {first}:{side}, k = 1:5)\n  pool(i, j, k) = modulo(i*i + 31*j + 17*k + i*j*k, 98)\nend do\n\
         call nests({actuals})\n\
         sums = 0\ndo k = 1, 5\n  do j = {first}, {side}\n    do i = {first}, {side}\n      \
         sums(k) = mod(sums(k)*101 + int(pool(i, j, k)), 1000003)\n    end do\n  end do\nend do\ncall show('sums', sums)"
    ));
}

/// The declaration of the dummy arrays, and the actual arguments.
fn arguments(kernel: &mut Kernel, ty: &str, side: u32, has_sections: bool) -> (String, String) {
    let first = 1 - MARGIN as i32;
    let declare = |attributes: &str, bounds: &str| format!("{ty}{attributes}, dimension({bounds}) :: a, b, c, d");
    let mut actuals = [1, 2, 3, 4].map(|plane| format!("pool(:, :, {plane})"));
    let mut leading = format!("{side} + unknown");
    let dummies = match kernel.rng().u32(..6) {
        0 => declare("", &format!("{first}:{side}, {first}:{side}")),
        1 => declare("", &format!("{first}:ld, {first}:ld")),
        // A column is then too short for its subscripts, which run on into the next. Such a section would have no meaning.
        2 if !has_sections => {
            leading = format!("{} + unknown", kernel.pick(&[side, side / 2, 1]));
            declare("", &format!("{first}:ld, {first}:{side}"))
        }
        3 => {
            actuals[1] = format!("pool({side}:{first}:-1, :, 2)");
            declare("", &format!("{first}:, {first}:"))
        }
        // With TARGET they may overlap.
        _ => {
            let overlapping = kernel.pick(&[
                "pool(:, :, 3)",
                "pool(:, :, 3)",
                "pool(:, :, 5)",
                "pool(:, ubound(pool, 2):lbound(pool, 2):-1, 3)",
            ]);
            actuals[kernel.pick(&[0, 1, 3])] = overlapping.to_owned();
            declare(", target", &format!("{first}:, {first}:"))
        }
    };
    (dummies, format!("{}, {leading}", actuals.join(", ")))
}

fn nest(kernel: &mut Kernel, ty: &str) {
    let mut arrays = ARRAYS;
    if kernel.one_in(4) {
        arrays[kernel.pick(&[0, 1, 3])] = "c";
    }
    let writer = Writer { arrays, ty, is_transposed: kernel.one_in(5), disturbs: kernel.one_in(2) };
    let keeps_optional_loops = kernel.one_in(2);
    let mut is_skipping = false;
    for line in kernel.pick(SHAPES).split("; ") {
        let (is_optional, line) = line.strip_prefix('?').map_or((false, line), |line| (true, line));
        let is_loop = line.starts_with("do ") || line == "end";
        if is_optional && is_loop && !keeps_optional_loops {
            is_skipping = line != "end";
        } else if !is_skipping && (is_loop || !is_optional || kernel.one_in(2)) {
            let text = writer.line(kernel, line);
            kernel.line(text);
        }
    }
}

struct Writer<'w> {
    arrays: [&'static str; 4],
    ty: &'w str,
    is_transposed: bool,
    /// Some bounds and subscripts are changed.
    disturbs: bool,
}

impl Writer<'_> {
    fn line(&self, kernel: &mut Kernel, line: &str) -> String {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["end"] => "end do".to_owned(),
            ["if"] => format!("if ({} > 60) cycle", self.operand(kernel, "B(i,j)")),
            ["do", index] => self.heading(kernel, index, ""),
            ["do", index, manner] => self.heading(kernel, index, manner),
            ["record", element] => {
                let element = self.operand(kernel, element);
                format!(
                    "if ({element} > s) then\n  s = {element}\n  found = [i, j, found(3) + 1]\n  t = abs(t - s)\nend if"
                )
            }
            ["extreme", first, second, third] => {
                let [first, second, third] = [first, second, third].map(|it| self.operand(kernel, it));
                let [inner, outer] = kernel.pick(&[["max", "max"], ["min", "min"], ["min", "max"]]);
                format!("s = {outer}({inner}({first}, s, {second}), {third})")
            }
            [variable, "=", "exp", element] => {
                format!("{variable} = min(97, nint(4*exp({}/32d0)))", self.operand(kernel, element))
            }
            [variable, "=", first, ref others @ ..] => {
                let variable = self.operand(kernel, variable);
                let first = self.operand(kernel, first);
                let value =
                    others.iter().fold(first, |value, other| format!("abs({value} - {})", self.operand(kernel, other)));
                let stirs = others.is_empty() || (self.ty == "integer" || kernel.one_in(2));
                if stirs { format!("{variable} = abs({value} - 37)") } else { format!("{variable} = {value}") }
            }
            _ => unreachable!("the shapes have no line '{line}'"),
        }
    }

    fn heading(&self, kernel: &mut Kernel, index: &str, manner: &str) -> String {
        let last = format!("n{index}");
        let outer = if index == "i" { "j" } else { "i" };
        let range = match manner {
            "down" => format!("{last}, 1, -1"),
            "ragged" => format!("1 + mod(j, 3), {last} - mod(j*j, 5)"),
            "listed" => format!("cuts(iand(j, 3)), {last} - cuts(iand(j + 1, 3))"),
            "short" => format!("1, {}", kernel.rng().u32(2..=7)),
            "even" => format!("1, {last}, 2"),
            _ if !self.disturbs || !kernel.one_in(4) => format!("1, {last}"),
            _ => kernel.pick(&[
                format!("2, {last} - 1"),
                format!("{last}, 1, -1"),
                format!("1, {last}, 2"),
                format!("1, min({last}, {outer})"),
                format!("max(1, {outer}), {last}"),
                "1, 3".to_owned(),
            ]),
        };
        let advice = kernel.pick(&["novector", "vector always", "unroll 3", "nounroll", "unroll"]);
        if kernel.one_in(30) {
            format!("!dir$ {advice}\ndo {index} = {range}")
        } else {
            format!("do {index} = {range}")
        }
    }

    fn operand(&self, kernel: &mut Kernel, written: &str) -> String {
        let Some((array, subscripts)) = written.trim_end_matches(')').split_once('(') else {
            return written.to_owned();
        };
        let array = self.arrays[usize::from(array.as_bytes()[0] - b'A')];
        let mut subscripts: Vec<String> = subscripts.split(',').map(str::to_owned).collect();
        for (subscript, extent) in subscripts.iter_mut().zip(["ni", "nj"]) {
            let shift = if self.disturbs && kernel.one_in(8) { kernel.pick(&[-2, -1, 1, 2]) } else { 0 };
            match subscript.as_str() {
                ":" => *subscript = format!("{}:{extent}{shift:+}", 1 + shift),
                _ if shift != 0 => *subscript += &format!("{shift:+}"),
                _ => {}
            }
        }
        if self.is_transposed {
            subscripts.reverse();
        }
        format!("{array}({})", subscripts.join(", "))
    }
}
