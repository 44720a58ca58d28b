//! Between cosubscripts and the indexes of images.

use ir::Value;

use super::Values;

impl Values<'_> {
    pub fn coextent(&mut self, (first, last): (Value, Value)) -> Value {
        let span = self.b.sub(last, first);
        self.b.add_int(span, 1)
    }

    /// The index of an image, less one.
    pub fn position_for(&mut self, cobounds: &[(Value, Value)], cosubscripts: &[Value]) -> Value {
        let mut earlier_images = self.b.i64(0);
        for (&cosubscript, &bounds) in cosubscripts.iter().zip(cobounds).rev() {
            let (extent, offset) = (self.coextent(bounds), self.b.sub(cosubscript, bounds.0));
            let skipped = if self.b.as_int(earlier_images) == Some(0) {
                earlier_images
            } else {
                self.b.mul(earlier_images, extent)
            };
            earlier_images = self.b.add(skipped, offset);
        }
        earlier_images
    }

    /// The reverse.
    pub fn cosubscripts_for(&mut self, cobounds: &[(Value, Value)], mut position: Value) -> Vec<Value> {
        let (last, earlier) = cobounds.split_last().expect("a coarray has a codimension");
        let mut cosubscripts = Vec::new();
        for &bounds in earlier {
            let (extent, one) = (self.coextent(bounds), self.b.i64(1));
            let extent = self.b.max(extent, one);
            let rest = self.b.div(position, extent);
            let whole = self.b.mul(rest, extent);
            let offset = self.b.sub(position, whole);
            cosubscripts.push(self.b.add(bounds.0, offset));
            position = rest;
        }
        cosubscripts.push(self.b.add(last.0, position));
        cosubscripts
    }

    /// With the last upper cobound for so many images: the cosubscript that the last of them has.
    pub fn with_last_cobound(&mut self, mut cobounds: Vec<(Value, Value)>, images: Value) -> Vec<(Value, Value)> {
        let position = self.b.add_int(images, -1);
        if let Some((cosubscript, bounds)) = self.cosubscripts_for(&cobounds, position).pop().zip(cobounds.last_mut()) {
            bounds.1 = cosubscript;
        }
        cobounds
    }
}
