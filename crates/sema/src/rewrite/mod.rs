//! What becomes of constructs that lowering does not take as they are written. It runs on a file that has no errors.

mod concurrent;
mod last_values;

use tree::Unit;

use crate::Concurrency;
use crate::environment::Environment;

pub(crate) fn rewrite(env: &mut Environment) {
    let mut units = std::mem::take(&mut env.program.units);
    rewrite_units(env, &mut units);
    env.program.units = units;
}

fn rewrite_units(env: &mut Environment, units: &mut [Unit]) {
    for unit in units {
        let mut env = env.at(unit.scope);
        if !env.options.devices.is_empty() {
            last_values::drop_unused(env.program, unit);
        }
        if env.options.concurrency != Concurrency::OneThread && !env.in_pure_procedure() {
            concurrent::share_out(env.reborrow(), &mut unit.body);
        }
        rewrite_units(&mut env, &mut unit.contains);
    }
}
