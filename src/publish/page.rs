//! Turns a served page into one that can be read from disk.

use std::sync::LazyLock;

use scraper::{ElementRef, Html, Node, Selector};

const LINK_ATTRIBUTES: [&str; 3] = ["href", "src", "action"];

fn selector(text: &str) -> Selector {
    Selector::parse(text).expect("our own selectors are valid")
}

/// Modules do not load from disk.
static LIVE: LazyLock<Selector> = LazyLock::new(|| selector("[data-live], script[type=module]"));
static QUOTATION: LazyLock<Selector> = LazyLock::new(|| selector("[data-quotation]"));
static NEEDS_PROGRAM: LazyLock<Selector> = LazyLock::new(|| selector(".needs-program"));
static LINKING: LazyLock<Selector> =
    LazyLock::new(|| selector("[href^='/'], [src^='/'], [action^='/']"));
/// What is nothing without its link. Any other link leaves its words behind.
static MERE_LINK: LazyLock<Selector> =
    LazyLock::new(|| selector("link, script, img, form, a.button, nav a, .downloads a"));
static EMPTIED: LazyLock<Selector> = LazyLock::new(|| selector(".downloads li:empty"));
static MAIN: LazyLock<Selector> = LazyLock::new(|| selector("main"));

pub struct Page(Html);

impl Page {
    /// What is dropped here is gone before any link is followed.
    pub fn new(html: &str, quotations: bool) -> Self {
        let mut page = Self(Html::parse_document(html));
        page.remove(&LIVE);
        if !quotations {
            page.remove(&QUOTATION);
        }
        for id in page
            .0
            .select(&NEEDS_PROGRAM)
            .map(|notice| notice.id())
            .collect::<Vec<_>>()
        {
            if let Some(mut node) = page.0.tree.get_mut(id)
                && let Node::Element(notice) = node.value()
            {
                notice.attrs.retain(|(name, _)| &*name.local != "hidden");
            }
        }
        page
    }

    /// Its links into the site.
    pub fn links(&self) -> Vec<String> {
        self.0
            .root_element()
            .select(&LINKING)
            .filter_map(link_of)
            .map(str::to_owned)
            .collect()
    }

    /// `relink` gives each link's new address, or none if what it leads to is not published.
    pub fn finish(mut self, imprint: &str, relink: impl Fn(&str) -> Option<String>) -> String {
        let change = |element: ElementRef| {
            (
                element.id(),
                link_of(element).and_then(&relink),
                MERE_LINK.matches(&element),
            )
        };
        for (id, address, is_mere_link) in self
            .0
            .root_element()
            .select(&LINKING)
            .map(change)
            .collect::<Vec<_>>()
        {
            let Some(mut node) = self.0.tree.get_mut(id) else {
                continue;
            };
            let Node::Element(element) = node.value() else {
                continue;
            };
            match address {
                Some(address) => {
                    let link = element
                        .attrs
                        .iter_mut()
                        .find(|(name, _)| LINK_ATTRIBUTES.contains(&&*name.local));
                    link.into_iter()
                        .for_each(|(_, value)| *value = address.as_str().into());
                }
                None if is_mere_link => node.detach(),
                None => {
                    element.name.local = if element.name.ns.ends_with("svg") {
                        "g"
                    } else {
                        "span"
                    }
                    .into();
                    element
                        .attrs
                        .retain(|(name, _)| matches!(&*name.local, "class" | "id" | "dir"));
                }
            }
        }
        self.remove(&EMPTIED);
        self.append_to_main(imprint);
        self.0.html()
    }

    fn remove(&mut self, selector: &Selector) {
        for id in self
            .0
            .select(selector)
            .map(|element| element.id())
            .collect::<Vec<_>>()
        {
            self.0
                .tree
                .get_mut(id)
                .into_iter()
                .for_each(|mut node| node.detach());
        }
    }

    fn append_to_main(&mut self, html: &str) -> Option<()> {
        let main = self.0.select(&MAIN).next()?.id();
        // A fragment's nodes lie within an <html> of their own.
        let wrapper = self
            .0
            .tree
            .extend_tree(Html::parse_fragment(html).tree)
            .first_child()?
            .id();
        self.0.tree.get_mut(main)?.reparent_from_id_append(wrapper);
        Some(())
    }
}

fn link_of(element: ElementRef<'_>) -> Option<&str> {
    LINK_ATTRIBUTES.iter().find_map(|name| element.attr(name))
}
