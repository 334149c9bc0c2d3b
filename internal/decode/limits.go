package decode

import "cmp"

// Limits bound what one file may cost. A zero field takes its default.
type Limits struct {
	Megapixels    float64 // of one picture
	FileMegabytes int
	Pages         int
}

// maxSide, in pixels, is JPEG's own limit, so that any picture that is read
// can be written.
const maxSide = 65500

// DefaultLimits returns limits that admit any phone's photo and any bound
// volume of a newspaper.
func DefaultLimits() Limits { return Limits{Megapixels: 100, FileMegabytes: 1000, Pages: 2000} }

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{cmp.Or(l.Megapixels, d.Megapixels), cmp.Or(l.FileMegabytes, d.FileMegabytes), cmp.Or(l.Pages, d.Pages)}
}

// MaxBytes returns the size of the largest file that is allowed.
func (l Limits) MaxBytes() int64 { return int64(l.withDefaults().FileMegabytes) * 1e6 }

// maxPixels stays within what OpenCV can index, whatever the setting.
func (l Limits) maxPixels() float64 { return min(l.Megapixels*1e6, (1<<31-1)/3) }

func (l Limits) checkBytes(size int64) error {
	if size > l.MaxBytes() {
		return fail(ErrTooLarge, "the file is over the limit of %d MB: raise limits.file_megabytes to read it", l.FileMegabytes)
	}
	return nil
}

func (l Limits) checkPages(pages int) error {
	if pages > l.Pages {
		return fail(ErrTooLarge, "the file has more pages than the limit of %d: split it, or raise limits.pages", l.Pages)
	}
	return nil
}

// checkSize judges the size that a header claims.
func (l Limits) checkSize(format Format, width, height int) error {
	switch pixels := float64(width) * float64(height); {
	case width <= 0 || height <= 0:
		return damaged(format, "its picture has no size")
	case pixels > l.maxPixels():
		return fail(ErrTooLarge, "the picture has %d×%d pixels, over the limit of %g megapixels: scale it down, or raise limits.megapixels",
			width, height, l.Megapixels)
	case max(width, height) > maxSide:
		return fail(ErrTooLarge, "the picture has %d×%d pixels, over the limit of %d a side: crop it", width, height, maxSide)
	}
	return nil
}
