//! Which inputs need the module files of which.

use std::collections::HashMap;

use options::Tool;
use options::table::actions::Action;

use super::Task;
use crate::instance::CompilerInstance;
use crate::{Level, Reported, crash, headline, output};

/// The modules of one input. A submodule is named `ancestor:name`.
#[derive(Default)]
struct Modules {
    defined: Vec<String>,
    used: Vec<String>,
}

/// For each task, those that must finish first. `None` if only the order of the command line has a clear meaning:
/// where two inputs define one module, or need each other's.
pub(super) fn prerequisites(tasks: &[Task<'_>]) -> Option<Vec<Vec<usize>>> {
    let modules: Vec<_> = tasks.iter().map(scan).collect::<Option<_>>()?;
    let mut providers = HashMap::new();
    for (task, name) in
        modules.iter().enumerate().flat_map(|(task, it)| it.defined.iter().map(move |name| (task, name)))
    {
        // Without its blanks, `module subroutine s` looks like a module, in the interface and again in the submodule.
        let is_module = || {
            !(name.starts_with("procedure") || name.contains("subroutine"))
                || modules.iter().any(|it| it.used.contains(name))
        };
        if let Some(other) = providers.insert(name, task).filter(|&other| other != task && is_module()) {
            let messages = &tasks[task].invocation.options.messages;
            let [first, second] = [other, task].map(|it| &tasks[it].input.path);
            let text = format!(
                "both '{first}' and '{second}' define the module '{name}', so the inputs are compiled in the order given"
            );
            if !messages.no_warnings {
                output::to_standard_error(&headline(Level::Warning, &text, messages.colour));
            }
            return None;
        }
    }
    let needed = |(task, modules): (usize, &Modules)| {
        modules.used.iter().filter_map(|name| providers.get(name).copied()).filter(|&other| other != task).collect()
    };
    Some(modules.iter().enumerate().map(needed).collect::<Vec<_>>()).filter(|graph| is_acyclic(graph))
}

fn is_acyclic(prerequisites: &[Vec<usize>]) -> bool {
    let mut dependents = vec![0usize; prerequisites.len()];
    prerequisites.iter().flatten().for_each(|&task| dependents[task] += 1);
    let mut unneeded: Vec<_> = (0..dependents.len()).filter(|&task| dependents[task] == 0).collect();
    while let Some(task) = unneeded.pop() {
        for &earlier in &prerequisites[task] {
            dependents[earlier] -= 1;
            unneeded.extend((dependents[earlier] == 0).then_some(earlier));
        }
    }
    dependents.iter().all(|&count| count == 0)
}

/// `None` for an input that cannot be read twice. Its faults are left for compiling it to report.
fn scan(task: &Task<'_>) -> Option<Modules> {
    let mut modules = Modules::default();
    let is_code = task.input.language(Tool::Fc1).is_some_and(|it| !it.is_fortran());
    if is_code || task.invocation.options.actions.action() == Action::Preprocess {
        return Some(modules);
    }
    if !std::path::Path::new(&task.input.path).is_file() {
        return None;
    }
    let read = |instance: &mut CompilerInstance<'_>| -> Result<(), Reported> {
        let bytes = instance.read_input()?;
        instance.prescan(bytes)?.statement_texts().for_each(|statement| modules.note(statement));
        Ok(())
    };
    crash::guard(&mut CompilerInstance::new(task.invocation, task.input), read);
    Some(modules)
}

impl Modules {
    /// Looks at a prescanned statement. Parsing it would double the cost of the front end.
    fn note(&mut self, statement: &[u8]) {
        let start = statement.iter().position(|byte| byte.is_ascii_alphabetic()).unwrap_or(0);
        let statement = &statement[start..];
        if !["use", "module", "submodule"].iter().any(|keyword| statement.starts_with(keyword.as_bytes())) {
            return;
        }
        let text = String::from_utf8_lossy(statement).replace([' ', '\n'], "");
        let is_name = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$".contains(&byte));
        if let Some(rest) = text.strip_prefix("use") {
            let rest = rest.strip_prefix(",non_intrinsic").unwrap_or(rest).trim_start_matches("::");
            self.used.extend(rest.split(',').next().filter(is_name).map(str::to_owned));
        } else if let Some((parent, name)) = text.strip_prefix("submodule(").and_then(|rest| rest.split_once(')')) {
            let ancestor = parent.split(':').next().unwrap_or(parent);
            self.used.extend([ancestor.to_owned(), parent.to_owned()]);
            self.defined.push(format!("{ancestor}:{name}"));
        } else {
            self.defined.extend(text.strip_prefix("module").filter(is_name).map(str::to_owned));
        }
    }
}
