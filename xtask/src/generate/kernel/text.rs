//! The source of a kernel, and of the subroutine in the other file that calls it and prints what it has done.

use super::variable::Variable;
use super::{Axis, Kernel};
use crate::generate::estimate::Estimate;
use crate::generate::join;
use crate::generate::value::Category;

/// Source lines are continued before they reach the standard's limit.
const LINE_LENGTH: usize = 120;

#[derive(Clone)]
pub struct Finished {
    pub number: usize,
    pub module: String,
    pub caller: String,
    /// By the name that starts a line of output. Other lines hold integers or text.
    pub estimates: Vec<(String, Estimate)>,
    pub has_directed_rounding: bool,
    pub uses_openmp: bool,
    pub needs_short_circuits: bool,
}

/// One line for each, indented and continued.
fn lines(depth: usize, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let indent = "  ".repeat(depth);
    let mut text = String::new();
    for item in items {
        for line in item.as_ref().lines() {
            let pieces: Vec<_> = line.as_bytes().chunks(LINE_LENGTH).map(String::from_utf8_lossy).collect();
            text += &format!("{indent}{}\n", pieces.join(&format!("&\n{indent}&")));
        }
    }
    text
}

impl Kernel<'_> {
    pub fn finish(self, number: usize) -> Finished {
        let estimate = |variable: &Variable| Some((variable.name.clone(), variable.result?));
        Finished {
            number,
            module: self.module(number),
            caller: self.caller(number),
            estimates: self.variables.iter().filter_map(estimate).collect(),
            has_directed_rounding: self.rounding.is_some(),
            uses_openmp: self.uses_openmp,
            needs_short_circuits: self.needs_short_circuits,
        }
    }

    fn module(&self, number: usize) -> String {
        let sizes = format!("integer, parameter :: size_n = {}, size_m = {}", self.n.value, self.m.value);
        let shared = self.variables.iter().filter_map(Variable::specification);
        let specifications = lines(1, [sizes].into_iter().chain(shared).chain(self.specifications.clone()));
        let name = if self.is_wrapped { "work" } else { "run" };
        let heading = self.heading(name, &self.passed_extents());
        let body = lines(2, self.declarations.iter().chain(&self.statements));
        let contains = if self.internals.is_empty() { "" } else { "  contains\n" };
        let internals = lines(2, &self.internals);
        let wrapper = if self.is_wrapped { self.wrapper() } else { String::new() };
        let procedures = lines(1, &self.procedures);
        format!(
            "module kernel{number}\n  use support\n  implicit none\n{specifications}contains\n\
             {heading}{body}{contains}{internals}  end subroutine\n{wrapper}{procedures}end module\n\n"
        )
    }

    /// The extents that are not constants in the kernel.
    fn passed_extents(&self) -> Vec<&'static str> {
        let extents = [(Axis::N, self.n), (Axis::M, self.m)];
        extents.iter().filter(|(_, extent)| !extent.is_constant).map(|(axis, _)| axis.name()).collect()
    }

    fn arguments<'a>(&'a self, extents: &[&'a str]) -> String {
        let dummies = self.variables.iter().filter(|variable| variable.dummy().is_some());
        join(extents.iter().copied().chain(dummies.map(|variable| variable.name.as_str())))
    }

    fn heading(&self, name: &str, passed_extents: &[&str]) -> String {
        let extents = ["n", "m"].map(|extent| match passed_extents.contains(&extent) {
            true => format!("integer, intent(in) :: {extent}"),
            false => format!("integer, parameter :: {extent} = size_{extent}"),
        });
        let dummies = self.variables.iter().filter_map(Variable::dummy);
        lines(1, [format!("subroutine {name}({})", self.arguments(passed_extents))])
            + &lines(2, extents.into_iter().chain(dummies))
    }

    fn wrapper(&self) -> String {
        let call = lines(2, [format!("call work({})", self.arguments(&self.passed_extents()))]);
        format!("{}{call}  end subroutine\n", self.heading("run", &[]))
    }

    fn caller(&self, number: usize) -> String {
        let mut body: Vec<String> = self.variables.iter().filter_map(Variable::storage).collect();
        body.push(format!("print '(a)', 'kernel {number}'"));
        body.extend(self.variables.iter().map(Variable::filling));
        body.push("call ieee_set_flag(ieee_usual, .false.)".to_owned());
        body.extend(self.rounding.map(|mode| format!("call ieee_set_rounding_mode({mode})")));
        let extents = if self.is_wrapped { Vec::new() } else { self.passed_extents() };
        let actuals = self.variables.iter().filter_map(Variable::actual);
        body.push(format!("call run({})", join(extents.into_iter().map(str::to_owned).chain(actuals))));
        body.extend(self.rounding.map(|_| "call ieee_set_rounding_mode(ieee_nearest)".to_owned()));
        body.push("call ieee_get_flag(ieee_usual, raised)".to_owned());
        body.push("call show_flags(raised)".to_owned());
        for variable in self.variables.iter().filter(|variable| variable.result.is_some()) {
            let format = if variable.ty.category == Category::Integer { "integers" } else { "reals" };
            body.push(format!("print {format}, '{}', {}", variable.name, variable.designator("")));
        }
        format!(
            "subroutine call_kernel{number}\n  use, intrinsic :: ieee_arithmetic\n  use kernel{number}\n  implicit none\n  \
             integer, parameter :: n = size_n, m = size_m\n  logical :: raised(3)\n{}end subroutine\n\n",
            lines(1, body)
        )
    }
}
