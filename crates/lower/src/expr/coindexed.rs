//! Image selectors. From its selector on, a designator is followed with the addresses that the other image has.

use abi::images::{self as prif, intent};
use ir::{Access, Comparison, Value};
use tree::{Designator, Expr, Part, Status, layout};

use super::image::Cobounds;
use super::{Context, Designated, Evaluator};
use crate::emit::Control;
use crate::memory::{Format, Handle, Place};
use crate::query::{self, Subject};

/// The parts of an image selector.
#[derive(Clone, Copy)]
pub(super) struct Selector<'e> {
    cosubscripts: &'e [Expr],
    team: Option<&'e Expr>,
    stat: Option<&'e Expr>,
    notify: Option<&'e Expr>,
}

impl<'e> Selector<'e> {
    /// That of the coarray which these parts follow. It comes at once, or after the subscripts.
    pub fn at_start_of(parts: &'e [Part]) -> Option<Selector<'e>> {
        let ([Part::Subscripts(_), selector, ..] | [selector, ..]) = parts else { return None };
        let Part::ImageSelector { cosubscripts, team, stat, notify } = selector else { return None };
        Some(Selector { cosubscripts, team: team.as_deref(), stat: stat.as_deref(), notify: notify.as_deref() })
    }
}

pub(crate) fn notifies(variable: &Expr) -> bool {
    let has_notify = |part: &Part| matches!(part, Part::ImageSelector { notify: Some(_), .. });
    variable.as_designator().is_some_and(|designator| designator.parts.iter().any(has_notify))
}

impl Evaluator<'_> {
    /// The image that a selector names, and its part of the whole coarray `own`, which `coarray` designates.
    pub(super) fn select_image(&mut self, coarray: Subject, own: Place, selector: Selector) -> (Value, Place) {
        let team = self.team(selector.team);
        let cobounds = self.cobounds_at(coarray, own.address);
        let position = self.position_of_image(coarray, &cobounds, selector.cosubscripts, team);
        let (image, address) = self.find_corresponding(position, team, own.address);
        if let Some(stat) = selector.stat {
            let code = self.runtime_value(&prif::ACCESS_STATUS, &[image]);
            self.image_status(&Status { stat: Some(stat.clone()), errmsg: None }, code, "an image selector");
        }
        if let Some(notify) = selector.notify {
            let variable = self.place(notify).address;
            let is_postponed = self.postponement();
            self.defer(move |lower| _ = lower.runtime(&prif::NOTIFY, &[image, variable, is_postponed]));
        }
        (image, Place { address, access: Access { volatile: own.access.volatile, ..Access::default() }, ..own })
    }

    /// Images are numbered as the elements of an array are (F2023 9.6).
    fn position_of_image(
        &mut self,
        coarray: Subject,
        cobounds: &Cobounds,
        cosubscripts: &[Expr],
        team: Value,
    ) -> Value {
        let cosubscripts: Vec<Value> = cosubscripts.iter().map(|cosubscript| self.index(cosubscript)).collect();
        let position = self.position_for(cobounds, &cosubscripts);
        if self.options.checks.bounds {
            let name = query::quoted(self.program, coarray);
            let count = self.runtime_value(&prif::NUM_IMAGES, &[team]);
            for (&given, (first, last)) in cosubscripts.iter().zip(self.with_last_cobound(cobounds.clone(), count)) {
                let (is_below, is_above) =
                    (self.b.compare(Comparison::Lt, given, first), self.b.compare(Comparison::Gt, given, last));
                let is_outside = self.b.or(is_below, is_above);
                let message = format!("cosubscript {{}} is outside the cobounds {{}}:{{}} of {name}");
                self.trap_if(is_outside, |_| (message, vec![given, first, last]));
            }
            let is_beyond = self.b.compare(Comparison::Ge, position, count);
            self.trap_if(is_beyond, |lower| {
                let message = format!("the cosubscripts of {name} name image {{}}, but the team has {{}}");
                (message, vec![lower.b.add_int(position, 1), count])
            });
        }
        position
    }

    /// A pointer or allocatable component that an image has, as this one can read it. Its data is still that image's.
    pub(super) fn handle_at_hand(&mut self, image: Value, handle: Handle) -> Handle {
        if handle.format != Format::Ours {
            self.not_yet_implemented("such a coindexed component of a type that gfortran compiled");
        }
        self.note_indirect_access();
        let is_translated = layout::has_addendum(self.program, handle.base);
        let must_copy = if is_translated { self.b.bool(true) } else { self.is_far(image, handle.address) };
        let address = self.readable(image, handle.address, handle.size(), must_copy);
        if is_translated {
            self.runtime(&prif::TRANSLATE_ADDENDUM, &[image, address]);
        }
        Handle { address, access: Access { volatile: handle.access.volatile, ..Access::default() }, ..handle }
    }

    /// What a coindexed designator has led to, as this image can use it until the end of the scope.
    pub(super) fn at_hand(
        &mut self,
        image: Value,
        designated: Designated,
        first: Option<&Place>,
        context: Context,
    ) -> Designated {
        let intent = match context {
            Context::Assigned => intent::READ,
            Context::Overwritten => intent::OVERWRITE,
            _ => intent::UPDATE,
        };
        match (designated, first) {
            (Designated::Place(data), _) => Designated::Place(self.place_at_hand(image, data, intent)),
            (Designated::Scattered(elements), Some(section)) => {
                Designated::Scattered(self.elements_at_hand(image, section, elements, intent))
            }
            (Designated::Handle(handle), _) => {
                let mut data = self.dereference(&handle);
                // A handle that has no data has no extents either, so there is nothing to copy.
                let (has_data, own_image) = (self.b.is_nonzero(data.address), self.b.i64(prif::OWN_IMAGE));
                let image = self.b.select(has_data, image, own_image);
                data = self.place_at_hand(image, data, intent);
                let own = self.temporary_handle(&handle);
                self.if_then(has_data, |lower| lower.associate(&own, &data));
                Designated::Handle(own)
            }
            (designated, _) => designated,
        }
    }

    /// The image and its place for a lock, an event or an atom, which only the library touches.
    pub fn image_and_place(&mut self, variable: &Expr) -> (Value, Place) {
        let Some(designator) = variable.as_designator().filter(|_| self.program.is_coindexed(variable)) else {
            return (self.b.i64(prif::OWN_IMAGE), self.place(variable));
        };
        let followed = self.follow(designator, Context::Ordinary);
        (followed.image.expect("it is coindexed"), self.designated_place(followed.designated))
    }

    /// Runs `evaluate`, which needs nothing of the data that these designate.
    pub(super) fn inquiring<T>(&mut self, designator: Option<&Designator>, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.inquired, designator.map(std::ptr::from_ref));
        let result = evaluate(self);
        self.inquired = outer;
        result
    }
}
