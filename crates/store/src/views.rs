//! The parts of a [`Store`](crate::Store) that can be lent out. None of them can change a document
//! or a projection.

pub use crate::database::Sql;

macro_rules! views {
    ($($(#[$doc:meta])* $method:ident: $view:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'a>(&'a Sql<'a>);

        impl<'a> std::ops::Deref for $view<'a> {
            type Target = Sql<'a>;

            fn deref(&self) -> &Sql<'a> {
                self.0
            }
        }

        impl Sql<'_> {
            $(#[$doc])*
            pub fn $method(&self) -> $view<'_> {
                $view(self)
            }
        }
    )*};
}

views! {
    /// Reads the documents, which are the truth.
    documents: Documents;
    /// Reads the projections that lists and search run on.
    index: Index;
    /// Reads and writes what stays on this laptop.
    local: Local;
    /// Reads and writes what the Markdown mirror has shown.
    mirror: MirrorState;
    /// Reads and writes the memories' embeddings.
    vectors: VectorTable;
}
