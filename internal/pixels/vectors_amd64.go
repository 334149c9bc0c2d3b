//go:build !purego

package pixels

import "golang.org/x/sys/cpu"

// The kernels check no bounds and count in 32 bits, so these functions pass them
// only what is safe, and report how much of the work that was.

// group is how many colour pixels fill a register.
const group = 4

func (m *Image) suitsVectors(channels int) bool {
	const longestSide, mostBytes = 1 << 14, 1 << 30
	return cpu.X86.HasAVX2 && min(m.Width, m.Height) >= 2 && max(m.Width, m.Height) <= longestSide &&
		channels*m.Width*m.Height <= min(len(m.Pix), mostBytes)
}

// isShort reports whether the first 32 points of a path fit into 32 bits.
func (p Path) isShort() bool {
	const furthest = 1 << 30
	return uint(p.x+furthest)|uint(p.y+furthest) < 2*furthest && uint(p.dx+furthest/32)|uint(p.dy+furthest/32) < 2*furthest/32
}

func (m *Image) addGreyVectors(sums *Profile, path Path) bool {
	if !m.suitsVectors(1) || !path.isShort() {
		return false
	}
	lastX, lastY := m.lastPoint()
	addGreyAVX2(sums, &m.Pix[0], m.Width, lastX, lastY, &path)
	return true
}

func (m *Image) addColourVectors(sums []Sum, path Path) int {
	n := len(sums) / group * group
	last := path.Every(1, n-1)
	endX, endY := m.interior()
	if n == 0 || !m.suitsVectors(3) || !path.isShort() || max(uint(path.x), uint(last.x)) >= endX || max(uint(path.y), uint(last.y)) >= endY {
		return 0
	}
	addColourAVX2(&sums[0], n/group, &m.Pix[0], 3*m.Width, &path)
	return n
}

func averageVectors(row []byte, sums []Sum, share uint16) int {
	if !cpu.X86.HasAVX2 || len(sums) < group {
		return 0
	}
	averageAVX2(&row[0], &sums[0], len(sums)/group, int(share))
	return len(sums) / group * group
}

func toGreyVectors(grey, bgr []byte) int {
	const pixels = 8 // in a register
	if !cpu.X86.HasAVX2 || len(grey) < pixels {
		return 0
	}
	toGreyAVX2(&grey[0], &bgr[0], len(grey)/pixels)
	return len(grey) / pixels * pixels
}

//go:noescape
func toGreyAVX2(grey, bgr *byte, groups int)

//go:noescape
func addGreyAVX2(sums *Profile, pix *byte, width, lastX, lastY int, path *Path)

//go:noescape
func addColourAVX2(sums *Sum, groups int, pix *byte, stride int, path *Path)

//go:noescape
func averageAVX2(row *byte, sums *Sum, groups, share int)
