//! How one layer stands on another.

/// Makes a type a layer over the one in its field: it dereferences to that one, and has [`Control`](super::Control).
///
/// With `defers`, it also gets a `defer` whose action works on this layer. Otherwise actions get the nearest one below.
macro_rules! layer {
    (@deref $layer:ty, $field:ident: $below:ty) => {
        impl<'a> std::ops::Deref for $layer {
            type Target = $below;

            fn deref(&self) -> &$below {
                &self.$field
            }
        }

        impl<'a> std::ops::DerefMut for $layer {
            fn deref_mut(&mut self) -> &mut $below {
                &mut self.$field
            }
        }
    };
    ($layer:ident defers, $field:ident: $below:ty) => {
        layer!(@deref $layer<'a>, $field: $below);

        type Deferred = Box<dyn Fn(&mut $layer)>;

        impl $layer<'_> {
            /// Has `action` emitted on each way out of the innermost scope.
            pub fn defer(&mut self, action: impl Fn(&mut $layer) + 'static) {
                self.push_cleanup(std::rc::Rc::new(Box::new(action) as Deferred));
            }
        }

        impl<'a> $crate::emit::Control<'a> for $layer<'a> {
            fn emitter(&mut self) -> &mut $crate::emit::Emitter<'a> {
                self.$field.emitter()
            }

            fn run_cleanup(&mut self, action: &dyn std::any::Any) {
                match action.downcast_ref::<Deferred>() {
                    Some(action) => action(self),
                    None => self.$field.run_cleanup(action),
                }
            }
        }
    };
    ($layer:ty, $field:ident: $below:ty) => {
        layer!(@deref $layer, $field: $below);

        impl<'a> $crate::emit::Control<'a> for $layer {
            fn emitter(&mut self) -> &mut $crate::emit::Emitter<'a> {
                self.$field.emitter()
            }

            fn run_cleanup(&mut self, action: &dyn std::any::Any) {
                self.$field.run_cleanup(action);
            }
        }
    };
}

pub(crate) use layer;
