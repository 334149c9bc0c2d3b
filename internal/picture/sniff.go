package picture

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/refusal"
)

// Format names a type of file that is read.
type Format string

// The formats.
const (
	JPEG Format = "JPEG"
	PNG  Format = "PNG"
	WebP Format = "WebP"
	HEIC Format = "HEIC"
	GIF  Format = "GIF"
	BMP  Format = "BMP"
	TIFF Format = "TIFF"
	PDF  Format = "PDF"
)

// HeadSize is the number of bytes that Sniff looks at. A PDF may start
// anywhere within them.
const HeadSize = 1024

const remedy = "use JPEG, PNG, WebP, HEIC, GIF, BMP, TIFF or PDF"

// signature is how a type of file starts, with '?' for any byte.
type signature struct{ magic, name string }

var formatSignatures = []signature{
	{"\xff\xd8\xff", "JPEG"}, {"\x89PNG", "PNG"}, {"RIFF????WEBP", "WebP"}, {"GIF87a", "GIF"}, {"GIF89a", "GIF"},
	{"II*\x00", "TIFF"}, {"MM\x00*", "TIFF"}, {"II+\x00", "TIFF"}, {"MM\x00+", "TIFF"},
	{"BM????????????" + "?\x00\x00\x00", "BMP"}, // the header's size tells it from a title that starts "BM"
}

var otherPictures = []signature{
	{"II*\x00????CR", "a camera raw"}, {"FUJIFILMCCD-RAW", "a camera raw"}, {"IIRO\x08\x00", "a camera raw"}, {"IIU\x00", "a camera raw"},
	{"\xff\x0a", "a JPEG XL"}, {"\x00\x00\x00\x0cJXL ", "a JPEG XL"},
	{"\x00\x00\x00\x0cjP  ", "a JPEG 2000"}, {"\xff\x4f\xff\x51", "a JPEG 2000"}, {"II\xbc\x01", "a JPEG XR"},
	{"8BPS\x00", "a Photoshop"}, {"gimp xcf", "a GIMP"}, {"AT&TFORM", "a DjVu"}, {"\x00\x00\x01\x00?\x00", "an ICO"},
	{"qoif\x00", "a QOI"}, {"\x76\x2f\x31\x01", "an OpenEXR"}, {"#?RADIANCE", "a Radiance HDR"}, {"\x97JB2", "a JBIG2"},
	{"%!PS", "a PostScript"}, {"\xc5\xd0\xd3\xc6", "a PostScript"},
}

var otherFiles = []signature{
	{"PK\x03\x04", "a ZIP archive or an office document"}, {"\xd0\xcf\x11\xe0", "an old Microsoft Office or Thumbs.db file"},
	{"\x1f\x8b", "a gzip archive"}, {"7z\xbc\xaf", "a 7z archive"}, {"Rar!\x1a", "a RAR archive"},
	{"\xfd7zXZ", "an xz archive"}, {"\x28\xb5\x2f\xfd", "a Zstandard archive"}, {"BZh?1AY&SY", "a bzip2 archive"},
	{"\x1a\x45\xdf\xa3", "a Matroska or WebM video"}, {"RIFF????AVI ", "an AVI video"}, {"RIFF????WAVE", "a WAV sound"},
	{"ID3?\x00", "an MP3 sound"}, {"OggS\x00", "an Ogg sound or video"}, {"fLaC\x00", "a FLAC sound"},
	{"\x7fELF", "a program"}, {"MZ?\x00", "a program"}, {"SQLite format 3\x00", "an SQLite database"},
	{"{\\rtf", "an RTF document"}, {"\x00\x00\x00\x01Bud1", "a .DS_Store file"}, {"\x00\x05\x16\x07", "an AppleDouble file"},
}

// Sniff tells a file's format from its first HeadSize bytes. For any other
// type of file it returns an error that names the type.
func Sniff(head []byte) (Format, error) {
	head = head[:min(len(head), HeadSize)]
	if len(head) == 0 {
		return "", refusal.New(refusal.ErrInvalid, "the file is empty")
	}
	name, foreign := match(otherPictures, head)
	if !foreign {
		name, foreign = otherPictureByText(head)
	}
	if foreign {
		return "", refusal.New(refusal.ErrUnsupported, "it is %s file, which is not read: %s", name, remedy)
	}
	if name, ok := match(formatSignatures, head); ok {
		return Format(name), nil
	}
	if len(head) >= 12 && string(head[4:8]) == "ftyp" {
		return sniffBrands(head)
	}
	if name, ok := match(otherFiles, head); ok {
		return "", refusal.New(refusal.ErrNoPicture, "it is %s, not a picture: %s", name, remedy)
	}
	if at := bytes.Index(head, []byte("%PDF-")); at == 0 || at > 0 && bytes.Contains(head[at:], []byte(" obj")) {
		return PDF, nil
	}
	if isHTML(head) {
		return "", refusal.New(refusal.ErrNoPicture, "it is an HTML page, not a picture: save the picture itself, or take a screenshot")
	}
	if isText(head) {
		return "", refusal.New(refusal.ErrText, "it is text, not a picture: %s", remedy)
	}
	return "", refusal.New(refusal.ErrNoPicture, "it is not a picture of any known type: %s", remedy)
}

func match(signatures []signature, head []byte) (name string, ok bool) {
next:
	for _, s := range signatures {
		if len(head) < len(s.magic) {
			continue
		}
		for i := range len(s.magic) {
			if s.magic[i] != '?' && s.magic[i] != head[i] {
				continue next
			}
		}
		return s.name, true
	}
	return "", false
}

// sniffBrands tells HEIC from the other files that share its container.
func sniffBrands(head []byte) (Format, error) {
	var brands []string
	end := min(int(binary.BigEndian.Uint32(head)), len(head))
	for at := 8; at+4 <= end; at += 4 {
		brands = append(brands, string(head[at:at+4]))
	}
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(brands, func(brand string) bool { return slices.Contains(wanted, brand) })
	}
	switch {
	case has("avif", "avis"):
		return "", refusal.New(refusal.ErrUnsupported, "it is an AVIF file, which is not read: %s", remedy)
	case has("heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"):
		return HEIC, nil
	case has("crx "):
		return "", refusal.New(refusal.ErrUnsupported, "it is a camera raw file, which is not read: %s", remedy)
	}
	return "", refusal.New(refusal.ErrNoPicture, `it is an MP4 or QuickTime video, not a picture: use "sudokulens webcam --source FILE"`)
}

// otherPictureByText finds the picture formats that start as text does.
func otherPictureByText(head []byte) (name string, ok bool) {
	if markup := markupOf(head); strings.Contains(markup, "<svg") && !isHTML(head) {
		return "an SVG", true
	}
	// "P1" could be a puzzle's title, but not before a comment or a lone pair of numbers.
	lines := strings.SplitN(string(head), "\n", 3)
	if len(lines) == 3 && len(lines[0]) == 2 && lines[0] >= "P1" && lines[0] <= "P7" {
		size := len(strings.Fields(lines[1])) == 2 && len(lines[1]) < 12 && strings.Trim(lines[1], "0123456789 ") == ""
		return "a Netpbm", size || !isText(head)
	}
	return "", false
}

// markupOf returns head in lower case if it starts with a tag.
func markupOf(head []byte) string {
	text := bytes.TrimLeft(head, "\ufeff \t\r\n")
	if !bytes.HasPrefix(text, []byte("<")) {
		return ""
	}
	return strings.ToLower(string(text))
}

func isHTML(head []byte) bool {
	markup := markupOf(head)
	return strings.HasPrefix(markup, "<!doctype html") || strings.HasPrefix(markup, "<html")
}

// isText accepts any 8-bit encoding, UTF-16 and UTF-32. Random bytes have a
// control character in every ten, and text has next to none.
func isText(head []byte) bool {
	for _, mark := range []string{"\xff\xfe", "\xfe\xff", "\xef\xbb\xbf", "\x00\x00\xfe\xff"} {
		if bytes.HasPrefix(head, []byte(mark)) {
			return true
		}
	}
	var zeros [2]int // at even and at odd offsets
	controls := 0
	for i, b := range head {
		switch {
		case b == 0:
			zeros[i%2]++
		case b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", rune(b)):
			controls++
		}
	}
	few := len(head) / 50
	if max(zeros[0], zeros[1]) > len(head)/8 && min(zeros[0], zeros[1]) <= few {
		return true // UTF-16 without its mark
	}
	return controls+zeros[0]+zeros[1] <= few
}
