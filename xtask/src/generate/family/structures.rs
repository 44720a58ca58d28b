//! Functions whose results are structures, which may be written straight into a variable that they cannot reach.

use crate::generate::choices::Choose;
use crate::generate::kernel::Kernel;

const VARIABLES: [&str; 5] = ["local", "other", "dummy", "pair(1)", "named"];

pub fn kernel(kernel: &mut Kernel) {
    // The shorter ones are returned in registers.
    let length = kernel.pick(&[2, 4, 5, 40]);
    let ty = format!("type :: row\n    sequence\n    integer :: v({length})\n  end type");
    let statements: Vec<String> = (0..kernel.rng().u32(1..=5))
        .map(|_| {
            let variable = kernel.pick(&VARIABLES);
            format!("{variable} = {}", reference(kernel, 2))
        })
        .collect();
    let selector = kernel.pick(&VARIABLES[..4]);
    kernel.procedures.push(format!(
        "\
function crossed(a, b)
  {ty}
  type(row) :: a, b, crossed
  integer :: i
  do i = 1, {length}
    crossed%v(i) = mod(3*a%v({length} + 1 - i) + b%v(1) + i, 97)
  end do
end function
subroutine rows(dummy)
  {ty}
  type(row) :: dummy, local, other, pair(2)
  local%v = 1; other%v = 2 + unknown; pair = dummy
  associate (named => {selector})
    {}
  end associate
  call show('rows', [local%v, other%v, dummy%v, pair(1)%v])
end subroutine",
        statements.join("\n    ")
    ));
    kernel.declarations.push(format!("{ty}\ntype(row) :: first_row"));
    kernel.line("first_row%v = 3\ncall rows(first_row)");
}

fn reference(kernel: &mut Kernel, depth: u32) -> String {
    let [a, b] = [(); 2].map(|()| match depth > 0 && kernel.one_in(4) {
        true => reference(kernel, depth - 1),
        false => kernel.pick(&VARIABLES).to_owned(),
    });
    format!("crossed({a}, {b})")
}
