//! What becomes of constructs that lowering does not take as they are written. It runs on a file that has no errors.

mod concurrent;
mod device;

use tree::Unit;

use crate::environment::Environment;

pub(crate) fn rewrite(env: &mut Environment) {
    let mut units = std::mem::take(&mut env.program.units);
    rewrite_units(env, &mut units);
    env.program.units = units;
}

fn rewrite_units(env: &mut Environment, units: &mut [Unit]) {
    for unit in units {
        let mut env = env.at(unit.scope);
        if env.options.openmp.is_some() {
            device::run_on_host(&env, &mut unit.body);
        }
        if env.options.concurrent_on_threads && !env.in_pure_procedure() {
            concurrent::run_on_threads(env.reborrow(), &mut unit.body);
        }
        rewrite_units(&mut env, &mut unit.contains);
    }
}
