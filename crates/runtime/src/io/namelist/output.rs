//! Namelist output, in gfortran's layout.

use abi::type_code::Category;

use super::{Entry, Group, offset, size, subscripts};
use crate::io::error::Result;
use crate::io::item::Item;
use crate::io::list::{ListOutput, Value};
use crate::io::modes::{Delim, Modes};
use crate::io::record::Channel;
use crate::io::transfer::{Destination, Transfer};

pub fn write(transfer: &mut Transfer, name: &str, group: &Group) -> Result {
    let indent = if matches!(transfer.destination, Destination::Internal(_)) { " " } else { "" };
    transfer.channel().record.put(format!("{indent}&{}", name.to_ascii_uppercase()).as_bytes())?;
    for object in &group.components {
        write_entry(transfer, "", object, 0)?;
    }
    start_line(transfer.channel(), "/")
}

/// An internal file with one record gets everything in that record.
fn start_line(channel: &mut Channel, text: &str) -> Result {
    if channel.medium.has_more_records() {
        channel.new_record()?;
    } else {
        channel.record.put(b" ")?;
    }
    channel.record.put(b" ")?;
    channel.record.put(text.as_bytes())
}

fn write_entry(transfer: &mut Transfer, prefix: &str, entry: &Entry, start: isize) -> Result {
    let name = format!("{prefix}{}", entry.name.to_ascii_uppercase());
    let modes = transfer.modes;
    let offsets = (0..size(&entry.dimensions)).map(|position| start + offset(&entry.dimensions, position));
    if entry.type_code.is_some() {
        if offsets.len() > 0 {
            start_line(transfer.channel(), &format!("{name}="))?;
        }
        return write_values(transfer.channel(), &modes, offsets.filter_map(|offset| entry.item(offset)));
    }
    for (position, offset) in offsets.enumerate() {
        let subscripts: Vec<String> = subscripts(&entry.dimensions, position)
            .map(|(subscript, dimension)| (subscript + dimension.lower_bound).to_string())
            .collect();
        let element = if subscripts.is_empty() { name.clone() } else { format!("{name}({})", subscripts.join(",")) };
        if let Some(procedure) = entry.defined {
            start_line(transfer.channel(), &format!("{element}="))?;
            procedure.call_on_element(transfer, entry.base.wrapping_offset(offset), entry.bytes)?;
        } else {
            let prefix = if entry.is_parent { prefix.to_owned() } else { format!("{element}%") };
            entry.components.iter().try_for_each(|component| write_entry(transfer, &prefix, component, offset))?;
        }
    }
    Ok(())
}

/// Equal neighbours share a repeat count.
fn write_values(channel: &mut Channel, modes: &Modes, items: impl Iterator<Item = Item>) -> Result {
    let delimiter = match modes.delim {
        Delim::Apostrophe => Some(b'\''),
        Delim::Quote | Delim::Unspecified => Some(b'"'),
        Delim::None => None,
    };
    let (mut items, mut is_first) = (items.peekable(), true);
    while let Some(item) = items.next() {
        let repeats = std::iter::from_fn(|| items.next_if(|next| is_same(item, *next))).count() + 1;
        let mut text = if repeats > 1 { format!(" {repeats}*").into_bytes() } else { Vec::new() };
        let (value, start) = (Value(item, modes), text.len());
        match item.category {
            Category::Character => {}
            Category::Real if repeats == 1 => {
                let mut record = Default::default();
                value.write(&mut record, true)?;
                text = record.bytes;
            }
            Category::Complex => text.extend(value.text()?),
            _ => {
                text.extend(value.text()?);
                text.resize(text.len().max(start + value.width()), b' ');
            }
        }
        if text.len() >= channel.record.room() {
            text = text.trim_ascii().to_vec();
        }
        let least = text.len() + if item.category == Category::Character { 3 } else { 1 };
        if least > channel.record.room() {
            start_line(channel, "")?;
        }
        channel.record.put(&text)?;
        if item.category == Category::Character {
            ListOutput::text(channel, item, delimiter)?;
        }
        // A separator would look like a part of a character value that has no delimiters, so only the last of several has one.
        let ends_array = !std::mem::take(&mut is_first) && items.peek().is_none();
        let is_bare = item.category == Category::Character && delimiter.is_none() && !ends_array;
        if channel.record.room() > 0 && !is_bare {
            channel.record.put(&[modes.separator()])?;
        }
    }
    Ok(())
}

fn is_same(first: Item, second: Item) -> bool {
    match first.category {
        Category::Character => first.storage() == second.storage(),
        Category::Complex => first.parts().map(Item::bits) == second.parts().map(Item::bits),
        _ => first.bits() == second.bits(),
    }
}
