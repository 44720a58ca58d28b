//! A function that sums over a range by calling itself for the parts, down to a base case.

use crate::generate::choices::Choose;
use crate::generate::kernel::{Access, Axis, Kernel, Scope};
use crate::generate::value::Category;

pub fn kernel(kernel: &mut Kernel) {
    let scope = Scope { accesses: vec![Access::new(&[Axis::N], "(first)")], ..Scope::scalar() };
    let (guard, value) = kernel.within(scope, |kernel| {
        let guard = kernel.guard();
        kernel.scope.known.push(guard.protected);
        (guard.condition, kernel.some_value(Category::Real))
    });
    let parts = kernel.rng().u32(2..=9);
    let boundary = |part: &str| format!("first + count * {part} / {parts}");
    let call = |part: &str, next: &str| format!("total = total + walk({}, {})", boundary(part), boundary(next));
    let calls = match kernel.one_in(4) {
        true => format!("do part = 1, {parts}\n    {}\n  end do", call("(part - 1)", "part")),
        false => {
            let calls: Vec<_> = (0..parts).map(|part| call(&part.to_string(), &(part + 1).to_string())).collect();
            calls.join("\n  ")
        }
    };
    let ty = value.ty;
    kernel.internals.push(format!(
        "\
recursive {ty} function walk(first, beyond) result(total)
  integer, intent(in) :: first, beyond
  integer :: count, part
  count = beyond - first
  total = 0
  if (count < 2) then
    if (count == 0) return
    if ({guard}) total = {value}
    return
  end if
  {calls}
end function"
    ));
    let output = kernel.output(ty, &[]);
    kernel.expect(output, value.estimate.summed(kernel.extent(Axis::N), ty.epsilon()));
    kernel.line(format!("{} = walk(1, n + 1)", kernel.read(output, "")));
}
