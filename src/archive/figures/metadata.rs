//! Copies a picture without what its camera or editor wrote beside it, such as a position or an owner.
//!
//! Only the parts that are known to be needed for drawing are copied, and the pixels are never decoded.

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Pixels, colours, density and animation.
const PNG_CHUNKS: &str =
    "IHDR PLTE IDAT IEND tRNS cHRM gAMA iCCP sBIT sRGB cICP mDCV cLLI bKGD pHYs acTL fcTL fdAT";
const JPEG: &[u8] = b"\xFF\xD8";
const EXIF: &[u8] = b"Exif\0\0";

/// A picture that breaks off is copied as far as it goes.
pub fn stripped(picture: &[u8]) -> Vec<u8> {
    let mut copy = Vec::with_capacity(picture.len());
    match (picture.strip_prefix(PNG), picture.strip_prefix(JPEG)) {
        (Some(chunks), _) => copy_png(chunks, &mut copy),
        (_, Some(segments)) => copy_jpeg(segments, &mut copy),
        _ => None,
    };
    copy
}

fn copy_png(mut rest: &[u8], copy: &mut Vec<u8>) -> Option<()> {
    copy.extend(PNG);
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk = rest.split_off(..length.checked_add(12)?)?;
        let (name, data) = chunk[4..length + 8].split_at(4);
        if PNG_CHUNKS.split(' ').any(|own| own.as_bytes() == name) {
            copy.extend(chunk);
        } else if let Some(turn) = (name == b"eXIf").then(|| orientation_alone(data)).flatten() {
            let body = [name, &turn].concat();
            copy.extend((turn.len() as u32).to_be_bytes());
            copy.extend(&body);
            copy.extend(crc32fast::hash(&body).to_be_bytes());
        }
        if name == b"IEND" {
            return Some(());
        }
    }
}

fn copy_jpeg(mut rest: &[u8], copy: &mut Vec<u8>) -> Option<()> {
    // Within a scan, FF is followed by a zero or by a restart.
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7 | 0xFF);
    let mut in_scan = false;
    copy.extend(JPEG);
    loop {
        let next = rest.windows(2).position(is_marker);
        let before = rest.split_off(..next.unwrap_or(rest.len()))?;
        if in_scan {
            copy.extend(before);
        }
        let marker = rest.split_off(..2)?[1];
        if marker == 0xD9 {
            copy.extend([0xFF, marker]);
            return Some(());
        }
        let length = u16::from_be_bytes(*rest.first_chunk()?);
        let data = rest.split_off(..usize::from(length))?.get(2..)?;
        in_scan = marker == 0xDA;
        if let Some(kept) = kept_of_segment(marker, data) {
            copy.extend([0xFF, marker]);
            copy.extend(u16::try_from(kept.len() + 2).ok()?.to_be_bytes());
            copy.extend(kept);
        }
    }
}

fn kept_of_segment(marker: u8, data: &[u8]) -> Option<Vec<u8>> {
    match marker {
        // The density, and a thumbnail of no size.
        0xE0 if data.starts_with(b"JFIF\0") => Some([data.get(..12)?, &[0, 0]].concat()),
        0xE1 => Some([EXIF, &orientation_alone(data.strip_prefix(EXIF)?)?].concat()),
        0xE2 if data.starts_with(b"ICC_PROFILE\0") => Some(data.to_vec()),
        // How the colours are encoded.
        0xEE if data.starts_with(b"Adobe") => Some(data.get(..12)?.to_vec()),
        0xC0..=0xDF => Some(data.to_vec()),
        _ => None,
    }
}

/// EXIF that says only which way is up, unless the picture is upright as it is.
fn orientation_alone(exif: &[u8]) -> Option<Vec<u8>> {
    let read = exif::Reader::new()
        .continue_on_error(true)
        .read_raw(exif.to_vec());
    let fields = read
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;
    let turn = fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    let turn = turn
        .value
        .get_uint(0)
        .filter(|turn| (2..=8).contains(turn))?;
    let one_field = b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    Some([&one_field[..], &[turn as u8], &[0; 6]].concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// An owner, and a quarter turn.
    const TURNED: &[u8] = b"II\x2A\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\x3B\x01\x02\0\x07\0\0\0\x26\0\0\0\0\0\0\0SECRET\0";

    fn segment(marker: u8, parts: &[&[u8]]) -> Vec<u8> {
        let data = parts.concat();
        [
            &[0xFF, marker][..],
            &(data.len() as u16 + 2).to_be_bytes(),
            &data,
        ]
        .concat()
    }

    fn chunk(name: &str, data: &[u8]) -> Vec<u8> {
        let body = [name.as_bytes(), data].concat();
        [
            &(data.len() as u32).to_be_bytes()[..],
            &body,
            &crc32fast::hash(&body).to_be_bytes(),
        ]
        .concat()
    }

    #[test]
    fn what_is_left_of_exif_is_the_orientation() {
        let left = exif::Reader::new()
            .read_raw(orientation_alone(TURNED).unwrap())
            .unwrap();
        let fields: Vec<_> = left
            .fields()
            .map(|own| (own.tag, own.value.get_uint(0)))
            .collect();
        assert_eq!(fields, [(exif::Tag::Orientation, Some(6))]);
    }

    #[test]
    fn a_jpeg_keeps_only_its_scans_colours_and_orientation() {
        let density = b"JFIF\0\x01\x02\0\0\x01\0\x01";
        let colours = segment(0xE2, &[b"ICC_PROFILE\0\x01\x01profile"]);
        let scan = [&segment(0xDA, &[b"head"])[..], b"a\xFF\0b\xFF\xD1c"].concat();
        let picture = [
            JPEG,
            &segment(0xE0, &[density, b"\x02\x01SECRET"]),
            &segment(0xE1, &[EXIF, TURNED]),
            &segment(0xE1, &[b"http://ns.adobe.com/xap/1.0/\0SECRET"]),
            &segment(0xE2, &[b"MPF\0SECRET"]),
            &colours,
            &segment(0xED, &[b"Photoshop 3.0\0SECRET\xFF\xD9"]),
            &scan,
            &segment(0xFE, &[b"SECRET"]),
            &scan,
            b"\xFF\xD9SECRET",
        ];
        let turn = segment(0xE1, &[EXIF, &orientation_alone(TURNED).unwrap()]);
        let bare = [
            JPEG,
            &segment(0xE0, &[density, b"\0\0"]),
            &turn,
            &colours,
            &scan,
            &scan,
            b"\xFF\xD9",
        ];
        assert_eq!(stripped(&picture.concat()), bare.concat());
        assert_eq!(stripped(&picture[..8].concat()), bare[..5].concat());
    }

    #[test]
    fn a_png_keeps_only_its_pixels_colours_and_orientation() {
        let [head, gamma, pixels, end] =
            ["IHDR", "gAMA", "IDAT", "IEND"].map(|name| chunk(name, b""));
        let told = ["tEXt", "zTXt", "iTXt", "tIME", "prVt"]
            .map(|name| chunk(name, b"SECRET"))
            .concat();
        let picture = [
            PNG,
            &head,
            &gamma,
            &chunk("eXIf", TURNED),
            &pixels,
            &told,
            &end,
            b"SECRET",
        ];
        let turn = chunk("eXIf", &orientation_alone(TURNED).unwrap());
        assert_eq!(
            stripped(&picture.concat()),
            [PNG, &head, &gamma, &turn, &pixels, &end].concat()
        );
    }

    proptest! {
        #![proptest_config(crate::record::seeded::cases(256))]

        #[test]
        fn a_copy_has_nothing_more_to_lose(rest in prop::collection::vec(prop::sample::select(&[0, 2, 4, 0xD9, 0xDA, 0xE1, 0xFF, 0xFF][..]), 0..40)) {
            for start in [PNG, JPEG] {
                let copy = stripped(&[start, &rest].concat());
                prop_assert_eq!(stripped(&copy), copy);
            }
        }
    }
}
