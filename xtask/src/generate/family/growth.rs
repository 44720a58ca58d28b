//! Allocatable arrays and strings that are assigned values made from themselves.

use super::some;
use crate::generate::choices::Choose;
use crate::generate::kernel::Kernel;

const DECLARATIONS: &str = "\
type item
  character(:), allocatable :: name
  integer, allocatable :: numbers(:)
end type
type(item) :: one
type(item), allocatable :: items(:)
integer, allocatable :: a(:)
character(:), allocatable :: s
integer :: i";

/// None of the variables is ever empty, or grows by more than a few elements.
const STATEMENTS: &[&str] = &[
    "a = [a, i]",
    "a = [a, a(size(a)) + 1, size(a)]",
    "a = [a, a(:min(3, size(a)))]",
    "a = [i, a]",
    "a = [a, (mod(sum(a), 97))]",
    "a = a(size(a):1:-1)",
    "if (size(a) > 9) a = a(4:)",
    "s = s // achar(97 + mod(i, 26))",
    "s = s // s(len(s):) // 'x'",
    "s = s // s(:min(len(s), 5))",
    "s = 'y' // s",
    "if (len(s) > 9) s = s(3:)",
    "one%name = one%name // s(len(s):)",
    "one%numbers = [one%numbers, a(size(a))]",
    "items = [items, one]",
    "items = [items, items(size(items))]",
    "items(1)%numbers = [items(1)%numbers, i]",
];

pub fn kernel(kernel: &mut Kernel) {
    kernel.declarations.push(DECLARATIONS.to_owned());
    kernel.line("a = [1]\ns = 'a'\none%name = 'b'\none%numbers = [2]\nitems = [one]\ndo i = 1, n");
    kernel.block(|kernel| {
        some(kernel, 5, |kernel| {
            let statement = kernel.pick(STATEMENTS);
            kernel.line(statement);
        });
    });
    kernel.line("end do\ncall show('a', a)\nprint '(2a)', 's ', s\ndo i = 1, size(items)");
    kernel.line("  call show(items(i)%name, items(i)%numbers)\nend do");
}
