//! Coindexed data: which image an image selector names, and the transfers to and from it.
//!
//! The library is given the address that the corresponding data has on this image. What it cannot be told in that way
//! (see [`Evaluator::is_transferable`]) is reached in place, which is right for one image only.

use abi::function::Function;
use abi::images as prif;
use ir::Value;
use tree::{Designator, Expr, Part, Status};

use super::{Context, Evaluator};
use crate::memory::Place;

/// A variable, on whichever image.
pub(crate) struct Remote {
    /// The corresponding data of this image.
    pub place: Place,
    pub image: Value,
    /// The STAT= of the image selector.
    status: Status,
}

fn selector_position(designator: &Designator) -> Option<usize> {
    designator.parts.iter().position(|part| matches!(part, Part::ImageSelector { .. }))
}

impl Evaluator<'_> {
    /// Whether an expression is coindexed, and its value is bytes that a descriptor locates in the coarray itself.
    pub fn is_transferable(&self, expr: &Expr) -> bool {
        let Some(designator) = expr.as_designator() else { return false };
        let Some(position) = selector_position(designator) else { return false };
        let leaves_coarray = |part: &Part| {
            matches!(*part, Part::Component(id)
                if self.program[id].is_allocatable_or_pointer())
        };
        !designator.parts[position..].iter().any(leaves_coarray)
            && !designator.has_vector_subscript()
            && !expr.ty.is_polymorphic()
            && self.is_plain_data(expr.ty)
            && !self.has_parameters(expr.ty)
    }

    pub fn remote(&mut self, variable: &Expr) -> Remote {
        let selector =
            variable.as_designator().and_then(|designator| Some((designator, selector_position(designator)?)));
        let Some((designator, position)) = selector else {
            return Remote {
                place: self.place(variable),
                image: self.b.i64(prif::OWN_IMAGE),
                status: Status::default(),
            };
        };
        let mut own = designator.clone();
        let Part::ImageSelector { cosubscripts, team, stat } = own.parts.remove(position) else {
            unreachable!("the position is a selector's")
        };
        let designated = self.reference_to(&own, Context::Ordinary);
        let place = self.designated_place(designated);
        own.parts.truncate(position);
        let image = self.selected_image(&own, place.address, &cosubscripts, team.as_deref());
        Remote { place, image, status: Status { stat: stat.map(|stat| *stat), errmsg: None } }
    }

    /// The image and the place of a lock, an event or an atom, whose errors are for its statement to report.
    pub fn image_and_place(&mut self, variable: &Expr) -> (Value, Place) {
        let remote = self.remote(variable);
        self.clear_status(&remote.status);
        (remote.image, remote.place)
    }

    /// `address` lies in the coarray. Images are numbered as the elements of an array are (F2023 9.6).
    fn selected_image(
        &mut self,
        coarray: &Designator,
        address: Value,
        cosubscripts: &[Expr],
        team: Option<&Expr>,
    ) -> Value {
        let cosubscripts: Vec<Value> = cosubscripts.iter().map(|cosubscript| self.index(cosubscript)).collect();
        let team = self.team(team);
        let cobounds = self.cobounds_around(coarray, address);
        let mut earlier_images = self.b.i64(0);
        for (cosubscript, (first, last)) in cosubscripts.into_iter().zip(cobounds).rev() {
            let span = self.b.sub(last, first);
            let extent = self.b.add_int(span, 1);
            let offset = self.b.sub(cosubscript, first);
            let skipped = self.b.mul(earlier_images, extent);
            earlier_images = self.b.add(skipped, offset);
        }
        let index = self.b.add_int(earlier_images, 1);
        self.runtime_value(&prif::INITIAL_TEAM_INDEX, &[index, team])
    }

    /// A copy, with the same bounds, of what is transferable.
    pub(super) fn fetch(&mut self, expr: &Expr) -> Place {
        let remote = self.remote(expr);
        let mut copy = self.temporary(remote.place.ty, &remote.place.shape());
        self.transfer(&remote, &copy, &prif::GET, &prif::GET_STRIDED);
        for (dim, original) in copy.dims.iter_mut().zip(&remote.place.dims) {
            dim.lower = original.lower;
        }
        copy
    }

    /// Defines what is transferable with a contiguous value of the same type and shape.
    pub fn send(&mut self, remote: &Remote, value: &Place) {
        self.transfer(remote, value, &prif::PUT, &prif::PUT_STRIDED);
    }

    fn transfer(&mut self, remote: &Remote, buffer: &Place, contiguous: &Function, strided: &Function) {
        let code = if remote.place.dims.is_empty() || remote.place.is_contiguous {
            let bytes = self.byte_count(buffer);
            self.runtime_value(contiguous, &[remote.image, remote.place.address, buffer.address, bytes])
        } else {
            let section = self.descriptor(&remote.place);
            self.runtime_value(strided, &[remote.image, section, buffer.address])
        };
        self.image_status(&remote.status, code, "an image selector names an image that does not exist");
    }
}
