//! What the standard's rules ask of an analysed expression: is it a variable, a pointer, a target, contiguous?

use crate::{
    Attributes, Base, CharacteristicsId, DerivedTypeId, Designator, Expr, ExprKind, Length, Object, Part, Program,
    Shape, Subscript, Symbol, SymbolId, Type,
};

impl Program {
    /// The variable, component or procedure that a designator names whole.
    pub fn whole_symbol(&self, expr: &Expr) -> Option<SymbolId> {
        expr.as_designator()?.whole_symbol()
    }

    pub fn last_symbol(&self, expr: &Expr) -> Option<SymbolId> {
        expr.as_designator()?.symbols().next_back()
    }

    pub fn base_symbol(&self, expr: &Expr) -> Option<SymbolId> {
        match expr.as_designator()?.base {
            Base::Symbol(symbol) => Some(symbol),
            Base::Constant(_) => None,
        }
    }

    /// The result of the function that an expression is a reference to. A reference with a conditional argument is a
    /// choice among references, which counts as one if the result is a pointer.
    pub fn function_result(&self, expr: &Expr) -> Option<SymbolId> {
        match &expr.kind {
            ExprKind::Call(call) => self[call.characteristics].result,
            ExprKind::Conditional(parts) => {
                self.function_result(&parts[1]).filter(|&it| self[it].has(Attributes::POINTER))
            }
            _ => None,
        }
    }

    /// The entity whose attributes an expression has: what it names whole, or the result of the function that it calls.
    pub fn attribute_holder(&self, expr: &Expr) -> Option<&Symbol> {
        self.function_result(expr).or_else(|| self.whole_symbol(expr)).map(|symbol| &self[symbol])
    }

    /// A designator that is no part of a constant, or a reference to a function with a data pointer result.
    pub fn is_variable(&self, expr: &Expr) -> bool {
        expr.ty != Type::Procedure
            && match &expr.kind {
                ExprKind::Call(_) | ExprKind::Conditional(_) => self.is_pointer(expr),
                _ => self.base_symbol(expr).is_some_and(|base| !self[base].has(Attributes::PARAMETER)),
            }
    }

    pub fn is_pointer(&self, expr: &Expr) -> bool {
        self.attribute_holder(expr).is_some_and(|entity| entity.has(Attributes::POINTER))
    }

    /// An allocatable variable; not the result of a function.
    pub fn is_allocatable(&self, expr: &Expr) -> bool {
        self.whole_symbol(expr).is_some_and(|symbol| self[symbol].has(Attributes::ALLOCATABLE))
    }

    /// Whether any part of a designator has any of these attributes.
    pub fn any_part_has(&self, expr: &Expr, attributes: Attributes) -> bool {
        let mut symbols = expr.as_designator().into_iter().flat_map(Designator::symbols);
        symbols.any(|symbol| self[symbol].attributes.intersects(attributes))
    }

    /// Whether a pointer may point at it.
    pub fn is_target(&self, expr: &Expr) -> bool {
        self.is_pointer(expr) || self.any_part_has(expr, Attributes::POINTER | Attributes::TARGET)
    }

    pub fn whole_object(&self, expr: &Expr) -> Option<&Object> {
        self[self.whole_symbol(expr)?].as_object()
    }

    pub fn is_whole_assumed_size(&self, expr: &Expr) -> bool {
        expr.rank > 0 && self.whole_object(expr).is_some_and(|object| object.shape.is_assumed_size())
    }

    pub fn has_deferred_length(&self, expr: &Expr) -> bool {
        let object = self.attribute_holder(expr).and_then(Symbol::as_object);
        object.is_some_and(|object| matches!(object.ty.length, Some(Length::Deferred)))
    }

    pub fn has_vector_subscript(&self, expr: &Expr) -> bool {
        expr.as_designator().is_some_and(Designator::has_vector_subscript)
    }

    pub fn is_coindexed(&self, expr: &Expr) -> bool {
        parts(expr).iter().any(|part| matches!(part, Part::ImageSelector { .. }))
    }

    pub fn corank_of(&self, symbol: SymbolId) -> usize {
        self[symbol].as_object().and_then(|object| object.coshape.rank()).unwrap_or(0)
    }

    /// The coarray that a designator is, or is a subobject of without ceasing to be a coarray (F2018 5.4.7).
    pub fn coarray_of(&self, expr: &Expr) -> Option<SymbolId> {
        let is_last = |&symbol: &SymbolId| self.corank_of(symbol) > 0 || self[symbol].is_allocatable_or_pointer();
        let symbol = expr.as_designator()?.symbols().rfind(is_last)?;
        (self.corank_of(symbol) > 0 && !self.is_coindexed(expr) && !self.has_vector_subscript(expr)).then_some(symbol)
    }

    /// The characteristics of a procedure designator, or of the procedure pointer that a function returns.
    pub fn characteristics_of(&self, expr: &Expr) -> Option<CharacteristicsId> {
        Some(self.attribute_holder(expr)?.as_procedure()?.characteristics)
    }

    /// Whether the declaration of an array guarantees that it is contiguous.
    pub fn is_declared_contiguous(&self, entity: &Symbol) -> bool {
        entity.attributes.intersects(Attributes::CONTIGUOUS | Attributes::ALLOCATABLE)
            || entity.as_object().is_some_and(|object| matches!(object.shape, Shape::Scalar | Shape::Explicit(_)))
    }

    /// F2018 9.5.4.
    pub fn is_simply_contiguous(&self, expr: &Expr) -> bool {
        let Some(designator) = expr.as_designator().filter(|_| expr.rank > 0) else {
            return expr.rank == 0 || self.attribute_holder(expr).is_none_or(|it| self.is_declared_contiguous(it));
        };
        let Some(array) = designator.symbols().next_back().map(|symbol| &self[symbol]) else { return false };
        let rank = array.as_object().map_or(Some(0), |object| object.shape.rank());
        if rank == Some(0) || !self.is_declared_contiguous(array) {
            return false;
        }
        match designator.parts.iter().rfind(|part| !matches!(part, Part::ImageSelector { .. })) {
            None | Some(Part::Component(_)) => true,
            Some(Part::Subscripts(subscripts)) => {
                let is_colon =
                    |it: &Subscript| matches!(it, Subscript::Triplet { lower: None, upper: None, stride: None });
                let is_scalar = |it: &Subscript| matches!(it, Subscript::Scalar(_));
                let Some(last) = subscripts.iter().rposition(|it| !is_scalar(it)) else { return false };
                let has_unit_stride = matches!(&subscripts[last], Subscript::Triplet { stride, .. }
                    if stride.as_ref().is_none_or(|stride| stride.as_i64() == Some(1)));
                has_unit_stride && subscripts[..last].iter().all(is_colon)
            }
            Some(_) => false,
        }
    }

    /// Whether a type has, at any depth short of a pointer, a component that passes a test.
    pub fn has_subobject_component(&self, ty: Type, test: &impl Fn(&Symbol) -> bool) -> bool {
        let mut pending: Vec<DerivedTypeId> = ty.derived().into_iter().collect();
        let mut next = 0;
        while let Some(&ty) = pending.get(next) {
            next += 1;
            for &component in &self[ty].components {
                let component = &self[component];
                if test(component) {
                    return true;
                }
                let inner = component.as_object().and_then(|object| object.ty.base.derived());
                pending.extend(inner.filter(|inner| !component.has(Attributes::POINTER) && !pending.contains(inner)));
            }
        }
        false
    }

    pub fn has_default_initialization(&self, ty: Type) -> bool {
        self.has_subobject_component(ty, &|component| component.as_object().is_some_and(|it| it.init.is_some()))
    }

    /// The final subroutines that finalizing an entity may call, as far as declared types tell. With no rank, for any.
    pub fn finalizers(&self, ty: Type, rank: Option<usize>) -> Vec<SymbolId> {
        let mut entities = vec![(ty, rank)];
        let mut found = Vec::new();
        for index in 0.. {
            let Some(&(ty, rank)) = entities.get(index) else { break };
            let Some(id) = ty.derived() else { continue };
            found
                .extend(self.final_subroutines(id).filter(|&it| rank.is_none_or(|rank| self.finalizes_rank(it, rank))));
            for (position, &component) in self[id].components.iter().enumerate() {
                let (ty, own_rank) = self.type_and_rank(component);
                let part = (ty, if position == 0 && self[id].parent.is_some() { rank } else { Some(own_rank) });
                if !self[component].has(Attributes::POINTER) && !entities.contains(&part) {
                    entities.push(part);
                }
            }
        }
        found
    }

    fn finalizes_rank(&self, subroutine: SymbolId, rank: usize) -> bool {
        let Some(characteristics) = self[subroutine].as_procedure().map(|it| &self[it.characteristics]) else {
            return false;
        };
        let takes_rank = |dummy: &crate::Dummy| matches!(*dummy, crate::Dummy::Entity(id) if [rank, crate::ASSUMED_RANK].contains(&self.type_and_rank(id).1));
        characteristics.is_elemental || characteristics.dummies.iter().all(takes_rank)
    }

    pub fn impure_finalizer(&self, ty: Type, rank: usize) -> Option<SymbolId> {
        self.finalizers(ty, Some(rank)).into_iter().find(|&subroutine| !self.is_pure_procedure(subroutine))
    }

    /// The integer type in which a value of an enum type or of a like type is held.
    pub fn ordinal_type(&self, id: crate::DerivedTypeId) -> Type {
        self.type_and_rank(self[id].components[0]).0
    }

    pub fn enumeration(&self, ty: Type) -> Option<crate::Enumeration> {
        self[ty.derived()?].enumeration
    }

    /// Whether this is the type with this name in an intrinsic module.
    pub fn is_intrinsic_module_type(&self, ty: Type, name: &str) -> bool {
        ty.derived().is_some_and(|ty| *self[ty].name == *name && self[self[ty].scope].is_intrinsic)
    }
}

fn parts(expr: &Expr) -> &[Part] {
    expr.as_designator().map_or(&[], |designator| &designator.parts)
}
