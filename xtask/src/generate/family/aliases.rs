//! Integers that are reached under several names: through pointers, MOVE_ALLOC, common blocks and unseen calls.
//!
//! Every array has at least `LENGTH` elements and every pointer is always associated, so any statement may follow any
//! other. Values stay below 97 in magnitude.

use super::{Table, some};
use crate::generate::choices::Choose;
use crate::generate::kernel::Kernel;

const LENGTH: u32 = 16;

const SPECIFICATIONS: &str = "\
type holder
  integer :: own(32)
  integer, allocatable :: held(:)
  integer, pointer :: view(:)
end type
integer, target :: global(32)
integer :: pooled(32)
common /pool/ pooled";

/// `first` and `second` may be one array, which TARGET allows.
const DECLARATIONS: &str = "\
  integer, target :: first(:), second(:)
  type(holder), target :: h
  integer, allocatable, target :: a(:), b(:), spare(:)
  integer, allocatable :: c(:), d(:), moving(:)
  integer, pointer :: p(:), q(:), s
  integer :: i, total
  allocate (a(32), b(32), c(32), d(32))
  p => a
  q => first
  s => a(1)
  total = 0";

const TARGETS: &[&str] = &["a", "b", "global", "first", "second", "h%own", "h%held"];
const POINTERS: &[&str] = &["p", "q", "h%view"];
const OTHERS: &[&str] = &["c", "d", "pooled"];

const STATEMENTS: Table =
    &[(3, association), (3, element), (3, element_loop), (2, array), (1, exchange), (2, unseen_call), (2, control)];

pub fn kernel(kernel: &mut Kernel) {
    kernel.block(|kernel| {
        let arrays = [TARGETS, OTHERS].concat();
        for (salt, array) in arrays.iter().enumerate() {
            kernel.line(format!("call fill({array}, 32, {salt})"));
        }
        for _ in 0..3 {
            some(kernel, 4, |kernel| kernel.weighted(STATEMENTS)(kernel));
        }
        kernel.line("remembered => null()");
        for name in arrays.iter().chain(&["total"]) {
            kernel.line(format!("call show('{name}', {name})"));
        }
    });
    let body = std::mem::take(&mut kernel.statements).join("\n");
    kernel.specifications.push(SPECIFICATIONS.to_owned());
    kernel.procedures.push(format!("subroutine aliases(first, second, h)\n  {DECLARATIONS}\n{body}\nend subroutine"));
    kernel.declarations.push("integer, target :: local(32)\ntype(holder), target :: h".to_owned());
    let second = kernel.pick(&["local", "local(32:1:-1)", "global", "h%own"]);
    let viewed = kernel.pick(&["local", "global", "h%own", "h%held"]);
    kernel.line(format!("allocate (h%held(32))\nh%view => {viewed}\ncall aliases(local, {second}, h)"));
}

fn any_array(kernel: &mut Kernel) -> &'static str {
    kernel.pick(&[TARGETS, POINTERS, POINTERS, POINTERS, OTHERS, &["a", "a", "first"]].concat())
}

fn any_element(kernel: &mut Kernel) -> String {
    if kernel.one_in(5) { "s".to_owned() } else { format!("{}({})", any_array(kernel), kernel.rng().u32(1..=3)) }
}

fn target_section(kernel: &mut Kernel) -> String {
    format!("{}{}", kernel.pick(TARGETS), kernel.pick(&["", "", "(2:)", "(3:)", "(::2)", "(17:1:-1)"]))
}

fn association(kernel: &mut Kernel) {
    let text = match kernel.one_in(4) {
        true => format!("s => {}({})", kernel.pick(&[TARGETS, POINTERS].concat()), kernel.rng().u32(1..=3)),
        false => format!("{} => {}", kernel.pick(POINTERS), target_section(kernel)),
    };
    kernel.line(text);
}

fn element(kernel: &mut Kernel) {
    let [variable, read, other] = [(); 3].map(|()| any_element(kernel));
    kernel.line(format!("{variable} = mod({read} * 3 + {other} + 1, 97)"));
    kernel.line(format!("total = mod(total * 5 + {read}, 97)"));
}

fn element_loop(kernel: &mut Kernel) {
    let [variable, read] = [(); 2].map(|()| any_array(kernel));
    let invariant = any_element(kernel);
    let shift = kernel.pick(&["", " - 1", " + 1"]);
    kernel.line(format!("do i = 2, {} + unknown", LENGTH - 1));
    kernel.line(format!("  {variable}(i) = mod({read}(i{shift}) + {invariant} + i, 97)"));
    kernel.line("end do");
}

fn array(kernel: &mut Kernel) {
    let [variable, read] = [(); 2].map(|()| any_array(kernel));
    let scalar = any_element(kernel);
    let section = kernel.pick(&["1:15", "2:16", "15:1:-1"]);
    kernel.line(format!("{variable}(1:15) = mod({read}({section}) + {scalar}, 97)"));
}

/// Pointers follow the storage from one target to the next.
fn exchange(kernel: &mut Kernel) {
    let [one, other, spare] = kernel.pick(&[["a", "b", "spare"], ["a", "h%held", "spare"], ["c", "d", "moving"]]);
    for (from, to) in [(one, spare), (other, one), (spare, other)] {
        kernel.line(format!("call move_alloc({from}, {to})"));
    }
}

fn unseen_call(kernel: &mut Kernel) {
    let target = kernel.pick(TARGETS);
    let watched = kernel.pick(&[target, target, "pooled"]);
    kernel.line(format!("remembered => {target}"));
    kernel.line(format!("{watched}(2) = total"));
    kernel.line("call disturb");
    kernel.line(format!("total = mod(total + {watched}(2), 97)"));
}

/// A value is stored under one name and steers a construct under another.
fn control(kernel: &mut Kernel) {
    let [stored, read] = [(); 2].map(|()| any_element(kernel));
    kernel.line(format!("{stored} = mod(total + 7, 97)"));
    let construct = kernel.pick(&[
        format!("do i = 1, {read}\n  total = mod(total + i, 97)\nend do"),
        format!("select case ({read})\ncase (:0)\n  total = 1\ncase (5:9)\n  total = 2\nend select"),
        format!("associate (named => {read})\n  {stored} = 11\n  total = mod(total + named, 97)\nend associate"),
        format!("call show('read', {read})"),
    ]);
    construct.lines().for_each(|line| kernel.line(line));
}
