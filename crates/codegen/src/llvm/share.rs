//! The linkage of what the parts of a module share.

use inkwell::llvm_sys::comdat::LLVMSetComdat;
use inkwell::llvm_sys::core::LLVMSetInitializer;
use inkwell::module::Linkage;
use inkwell::values::AsValueRef;

use super::Llvm;

impl Llvm {
    /// The names are those of [`ir::Module::retained`] and [`ir::Module::startup`]. Another part may have the definition.
    pub fn retain(&self, names: &[String]) {
        for global in names.iter().filter_map(|name| self.module.get_global(name)).filter(|it| !it.is_declaration()) {
            // SAFETY: it is a variable of the module.
            unsafe { crate::shim::rflang_retain(global.as_value_ref()) };
        }
        for function in names.iter().filter_map(|name| self.module.get_function(name)) {
            if function.count_basic_blocks() > 0 {
                // SAFETY: it is a function of the module.
                unsafe { crate::shim::rflang_run_at_startup(function.as_value_ref()) };
            }
        }
    }

    /// The names are those of [`ir::Module::sections`].
    pub fn place_in_sections(&self, sections: &[(String, &str)]) {
        for (name, section) in sections {
            self.module.get_global(name).inspect(|global| global.set_section(Some(section)));
        }
    }

    /// The names are those of [`ir::Part`].
    pub fn share(&self, borrowed: &[String], lent: &[String]) {
        let function = |name: &str| self.module.get_function(name).map(|function| function.as_global_value());
        let find = |name: &String| function(name).or_else(|| self.module.get_global(name));
        lent.iter().filter_map(find).for_each(|global| global.set_linkage(Linkage::WeakODR));
        for (name, global) in borrowed.iter().filter_map(|name| Some((name, find(name)?))) {
            // SAFETY: the value is a function or a variable of the module, and null stands for no comdat.
            unsafe { LLVMSetComdat(global.as_value_ref(), std::ptr::null_mut()) };
            if function(name).is_some() {
                global.set_linkage(Linkage::AvailableExternally);
            } else {
                // SAFETY: the value is a variable, and null makes it a declaration.
                unsafe { LLVMSetInitializer(global.as_value_ref(), std::ptr::null_mut()) };
                global.set_linkage(Linkage::External);
            }
        }
    }
}
