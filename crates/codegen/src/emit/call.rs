//! Both sides of a call: arguments and results in the form that the convention asks for.
//!
//! A value changes form by way of a temporary, which LLVM removes when it optimises.

use ir::{Access, Inlining, ParamAttributes, Passing, Returns, Signature, SignatureId, ValueDef};
use melior::ir::{BlockLike, TypeLike};

use super::Value;
use super::builder::result_of;
use super::function::{Body, Lowered};
use super::symbols::Declared;
use super::vocabulary::Named;
use crate::convention::{Class, Composite, Part};

enum Callee<'c, 'a> {
    Named(&'a str, Declared<'c>),
    Address(Value<'c>),
}

/// The type of a composite that the IR holds as a value; it holds the others by address.
fn value_type(passing: &Passing) -> Option<ir::Type> {
    match passing {
        Passing::Scalar(ty) | Passing::Unsigned(ty) => Some(*ty),
        _ => None,
    }
}

impl<'c> Body<'c, '_> {
    fn temporary(&self, composite: &Composite) -> Value<'c> {
        self.allocate(composite.size.next_multiple_of(16), 16)
    }

    /// A temporary that holds a complex `value` of type `ty`, or else a copy of the structure at that address.
    fn spill(&self, composite: &Composite, ty: Option<ir::Type>, value: Lowered<'c>) -> Value<'c> {
        let temporary = self.temporary(composite);
        match ty {
            Some(ty) => self.store(ty, temporary, value, Access::default()),
            None => self.copy(temporary, value.scalar(), self.size(composite.size), false),
        }
        temporary
    }

    /// The reverse of [`Body::spill`], without the copy.
    fn reload(&self, ty: Option<ir::Type>, address: Value<'c>) -> Lowered<'c> {
        ty.map_or(Lowered::Scalar(address), |ty| self.load(ty, address, Access::default()))
    }

    fn part_alignment(&self, part: &Part) -> [Named<'c>; 1] {
        [("alignment", self.b.words.i64(1 << (part.offset | 16).trailing_zeros()))]
    }

    fn load_parts(&self, temporary: Value<'c>, parts: &[Part]) -> Vec<Value<'c>> {
        let load = |part: &Part| {
            let address = self.field(temporary, part.offset);
            let ty = self.b.words.shape_type(part.shape);
            self.b.compute("llvm.load", &[address], ty, &self.part_alignment(part))
        };
        parts.iter().map(load).collect()
    }

    /// A temporary that holds the parts.
    fn store_parts(&self, composite: &Composite, parts: &[Part], values: impl Iterator<Item = Value<'c>>) -> Value<'c> {
        let temporary = self.temporary(composite);
        for (part, value) in parts.iter().zip(values) {
            self.b.effect("llvm.store", &[value, self.field(temporary, part.offset)], &self.part_alignment(part));
        }
        temporary
    }

    pub fn call_value(
        &self,
        callee: ir::Value,
        signature: SignatureId,
        args: &[ir::Value],
        inlining: Inlining,
    ) -> Option<Lowered<'c>> {
        let args: Vec<_> = args.iter().map(|&arg| self.get(arg)).collect();
        self.call_with(callee, signature, &args, inlining)
    }

    pub fn call_with(
        &self,
        callee: ir::Value,
        signature: SignatureId,
        args: &[Lowered<'c>],
        inlining: Inlining,
    ) -> Option<Lowered<'c>> {
        let module = self.unit.module;
        let callee = match self.graph.function.value(callee).def {
            ValueDef::Symbol(symbol) => Callee::Named(module.symbol_name(symbol), self.unit.declare_symbol(symbol)),
            _ => Callee::Address(self.scalar(callee)),
        };
        self.call(callee, module.signature(signature), args, inlining)
    }

    /// Calls a function of the maths library.
    pub fn call_pure(&self, name: &str, result: ir::Type, args: &[(ir::Type, Lowered<'c>)]) -> Lowered<'c> {
        let (params, args): (_, Vec<_>) = args.iter().map(|&(ty, arg)| (ir::Param::scalar(ty), arg)).unzip();
        let signature = Signature { params, returns: Returns::Scalar(result) };
        let callee = Callee::Named(name, self.unit.declare_pure(name, &signature));
        self.call(callee, &signature, &args, Inlining::Default).expect("the signature has a result")
    }

    fn call(
        &self,
        callee: Callee<'c, '_>,
        signature: &Signature,
        args: &[Lowered<'c>],
        inlining: Inlining,
    ) -> Option<Lowered<'c>> {
        let b = &self.b;
        let prototype = self.unit.prototype(signature);
        let mut attributes = prototype.attributes(b.words, &prototype.param_attributes);
        let mut operands = Vec::with_capacity(args.len() + 1);
        match callee {
            Callee::Named(name, declared) if declared == Declared::Function(prototype.ty) => {
                attributes.push(("callee", b.words.symbol(name)));
            }
            Callee::Named(name, _) => operands.push(b.address_of(name)),
            Callee::Address(address) => operands.push(address),
        }

        let (storage, args) = args.split_at(args.len() - signature.params.len());
        let mut storage = storage.first().map(|address| address.scalar());
        let result = Composite::of_result(&signature.returns, prototype.convention.result.as_ref());
        if let (Some(Class::ByAddress), Some(composite)) = (&prototype.convention.result, &result) {
            operands.push(*storage.get_or_insert_with(|| self.temporary(composite)));
        }
        for ((param, class), &arg) in signature.params.iter().zip(&prototype.convention.params).zip(args) {
            let ty = value_type(&param.passing);
            match (class, Composite::of_param(&param.passing, class)) {
                (_, None) => operands.push(arg.scalar()),
                (Class::OnStack, _) if ty.is_none() => operands.push(arg.scalar()),
                (Class::Parts(parts), Some(composite)) => {
                    operands.extend(self.load_parts(self.spill(&composite, ty, arg), parts))
                }
                (_, Some(composite)) => operands.push(self.spill(&composite, ty, arg)),
            }
        }
        attributes.extend(b.call_attributes(operands.len(), prototype.result.is_some_and(|ty| ty.is_float())));
        match inlining {
            Inlining::Default => {}
            Inlining::Always => attributes.push(("always_inline", b.words.unit)),
            Inlining::Never => attributes.push(("no_inline", b.words.unit)),
        }
        let call = b.start("llvm.call", &attributes).add_operands(&operands).add_results(prototype.result.as_slice());
        let call = b.finish(call);

        let ty = signature.returns.ty();
        let address = match (prototype.convention.result.as_ref()?, result) {
            (Class::Parts(parts), Some(composite)) => {
                let values = parts.iter().enumerate().map(|(index, part)| match parts.len() {
                    1 => result_of(call),
                    _ => b.extract(result_of(call), index, b.words.shape_type(part.shape)),
                });
                let temporary = self.store_parts(&composite, parts, values);
                if let Some(storage) = storage {
                    self.copy(storage, temporary, self.size(composite.size), false);
                }
                temporary
            }
            (_, Some(_)) => storage?,
            (_, None) => return Some(Lowered::Scalar(result_of(call))),
        };
        ty.is_some().then(|| self.reload(ty, address))
    }

    fn signature(&self) -> &Signature {
        self.unit.module.signature(self.graph.function.signature)
    }

    /// Gives the parameters their values, at the entry. The result is the function's attributes for them.
    pub fn receive_arguments(&self) -> Vec<Named<'c>> {
        let b = &self.b;
        let signature = self.signature();
        let prototype = self.unit.prototype(signature);
        let mut attributes = prototype.param_attributes.clone();
        let incoming: Vec<_> =
            prototype.params.iter().map(|&ty| b.block.get().add_argument(ty, b.location.get())).collect();
        let mut next = 0;
        if prototype.convention.result == Some(Class::ByAddress) {
            self.result_address.set(Some(incoming[0]));
            next += 1;
        }
        if let Returns::Aggregate(aggregate) = &signature.returns {
            let address =
                self.result_address.get().unwrap_or_else(|| self.allocate(aggregate.size.next_multiple_of(16), 16));
            self.set(ir::Value(0), Lowered::Scalar(address));
        }

        let promises = &self.graph.function.params;
        let first = promises.len() - signature.params.len();
        for (index, (param, class)) in (first..).zip(signature.params.iter().zip(&prototype.convention.params)) {
            let ty = value_type(&param.passing);
            let (value, count) = match (class, Composite::of_param(&param.passing, class)) {
                (Class::Parts(parts), Some(composite)) => (
                    self.reload(ty, self.store_parts(&composite, parts, incoming[next..].iter().copied())),
                    parts.len(),
                ),
                (_, Some(_)) => (self.reload(ty, incoming[next]), 1),
                (_, None) => {
                    if param.ty() == ir::Type::Ptr {
                        attributes[next].extend(self.pointer_attributes(promises[index]));
                    }
                    (Lowered::Scalar(incoming[next]), 1)
                }
            };
            self.set(ir::Value(index as u32), value);
            next += count;
        }
        prototype.attributes(b.words, &attributes)
    }

    fn pointer_attributes(&self, promises: ParamAttributes) -> impl Iterator<Item = Named<'c>> + use<'c> {
        let words = self.b.words;
        [
            promises.no_alias.then_some(("llvm.noalias", words.unit)),
            promises.no_capture.then_some(("llvm.nocapture", words.unit)),
            promises.read_only.then_some(("llvm.readonly", words.unit)),
            (promises.dereferenceable > 0).then(|| ("llvm.dereferenceable", words.i64(promises.dereferenceable))),
            (promises.align > 0).then(|| ("llvm.align", words.i64(promises.align))),
        ]
        .into_iter()
        .flatten()
    }

    pub fn give_result(&self, value: Option<Lowered<'c>>) {
        let b = &self.b;
        let signature = self.signature();
        let ty = signature.returns.ty();
        let prototype = self.unit.prototype(signature);
        let class = prototype.convention.result.as_ref();
        let mut values = match (class, Composite::of_result(&signature.returns, class)) {
            (Some(Class::Parts(parts)), Some(composite)) => {
                let address =
                    value.map_or_else(|| self.scalar(ir::Value(0)), |value| self.spill(&composite, ty, value));
                self.load_parts(address, parts)
            }
            (_, Some(_)) => {
                if let (Some(ty), Some(address), Some(value)) = (ty, self.result_address.get(), value) {
                    self.store(ty, address, value, Access::default());
                }
                Vec::new()
            }
            (_, None) => Vec::from_iter(value.map(Lowered::scalar)),
        };
        if values.len() > 1 {
            values = vec![b.structure(&values, false)];
        }
        b.effect("llvm.return", &values, &[]);
    }
}
