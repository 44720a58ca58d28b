//! A signature as LLVM sees it once the calling convention has been applied.

use std::rc::Rc;

use ir::{Returns, Signature};
use melior::dialect::llvm::r#type as llvm;
use melior::ir::Type;
use melior::ir::attribute::TypeAttribute;

use super::Unit;
use super::vocabulary::{Named, Vocabulary};
use crate::convention::{self, Class, Composite, Convention};

pub struct Prototype<'c> {
    pub convention: Convention,
    pub ty: Type<'c>,
    pub result: Option<Type<'c>>,
    pub params: Vec<Type<'c>>,
    /// For each of `params`.
    pub param_attributes: Vec<Vec<Named<'c>>>,
    result_attributes: Vec<Named<'c>>,
}

impl<'c> Prototype<'c> {
    fn new(words: &Vocabulary<'c>, signature: &Signature, convention: Convention) -> Self {
        let extending = |extension: Option<&'static str>| Vec::from_iter(extension.map(|name| (name, words.unit)));
        let in_memory = |name, composite: Option<Composite>| {
            let Composite { size, align, .. } = composite.expect("only composites travel in memory");
            (
                words.ptr,
                vec![(name, TypeAttribute::new(words.bytes_type(size)).into()), ("llvm.align", words.i64(align))],
            )
        };

        let mut params = Vec::new();
        let mut result_attributes = Vec::new();
        let result = match &convention.result {
            Some(Class::Direct { extension }) => {
                result_attributes = extending(*extension);
                result_attributes
                    .extend((signature.returns == Returns::NewMemory).then_some(("llvm.noalias", words.unit)));
                signature.returns.ty().map(|ty| words.ty(ty))
            }
            Some(Class::Parts(parts)) => {
                match &parts.iter().map(|part| words.shape_type(part.shape)).collect::<Vec<_>>()[..] {
                    [] => None,
                    [only] => Some(*only),
                    several => Some(llvm::r#struct(words.context, several, false)),
                }
            }
            Some(_) => {
                params
                    .push(in_memory("llvm.sret", Composite::of_result(&signature.returns, convention.result.as_ref())));
                None
            }
            None => None,
        };
        for (param, class) in signature.params.iter().zip(&convention.params) {
            match class {
                Class::Direct { extension } => params.push((words.ty(param.ty()), extending(*extension))),
                Class::Parts(parts) => {
                    params.extend(parts.iter().map(|part| (words.shape_type(part.shape), Vec::new())))
                }
                Class::OnStack => params.push(in_memory("llvm.byval", Composite::of_param(&param.passing, class))),
                Class::ByAddress => params.push((words.ptr, Vec::new())),
                Class::StaticChain => params.push((words.ptr, vec![("llvm.nest", words.unit)])),
            }
        }

        let (params, param_attributes): (Vec<_>, _) = params.into_iter().unzip();
        let ty = llvm::function(result.unwrap_or_else(|| llvm::void(words.context)), &params, false);
        Prototype { convention, ty, result, params, param_attributes, result_attributes }
    }

    /// Those of the parameters and the result, for a call or a function. `params` extends `param_attributes`.
    pub fn attributes(&self, words: &Vocabulary<'c>, params: &[Vec<Named<'c>>]) -> Vec<Named<'c>> {
        let lists = [("arg_attrs", params), ("res_attrs", std::slice::from_ref(&self.result_attributes))];
        let lists = lists.into_iter().filter(|(_, list)| list.iter().any(|entries| !entries.is_empty()));
        let dictionaries = |list: &[Vec<_>]| list.iter().map(|entries| words.dictionary(entries)).collect::<Vec<_>>();
        lists.map(|(name, list)| (name, words.array(&dictionaries(list)))).collect()
    }
}

impl<'c> Unit<'c, '_> {
    pub(super) fn prototype(&self, signature: &Signature) -> Rc<Prototype<'c>> {
        if let Some(prototype) = self.prototypes.borrow().get(signature) {
            return prototype.clone();
        }
        let convention = convention::classify(&self.machine.platform, &self.machine.abi, signature);
        let prototype = Rc::new(Prototype::new(self.words, signature, convention.expect("the target was checked")));
        self.prototypes.borrow_mut().insert(signature.clone(), prototype.clone());
        prototype
    }
}
