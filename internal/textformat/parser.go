package textformat

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// parser decides what each line is, and passes it to the reader of that form.
type parser struct {
	out     *output
	rows    rowBlock
	triples tripleList
	table   table
}

func (p *parser) parse(lines *lineReader) error {
	defer p.out.release()
	for !p.out.stopped {
		line, cut, err := lines.next()
		switch {
		case err != nil:
		case p.plainLine(lines.number, line):
		case startsXML(line):
			p.endForms()
			return readXML(p.out, lines, line)
		case cut:
			p.longLine(lines.number, line)
			err = lines.skipRest()
		default:
			p.line(lines.number, string(line))
		}
		if errors.Is(err, io.EOF) {
			p.endForms()
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// plainLine is the fast path for files of millions: 81 cells, and at most a
// rating that is too short to be a second grid.
func (p *parser) plainLine(number int, line []byte) bool {
	if len(line) < 81 || len(line) > 81+longRun || p.table.delimiter != 0 || (len(line) > 81 && line[81] != ' ') {
		return false
	}
	grid, ok := gridOf(line[:81])
	if !ok || isRuler(line[:81]) {
		return false
	}
	p.endForms()
	p.out.grid(number, grid)
	return true
}

// longLine accepts a line past the limit only if the excess is comment.
func (p *parser) longLine(number int, start []byte) {
	if comment := bytes.IndexByte(start, '#'); comment >= 0 {
		p.line(number, string(start[:comment+1]))
		return
	}
	p.endForms()
	p.out.fail(number, "the line is longer than %d KiB: put each puzzle on a line of its own", maxLine>>10)
}

func (p *parser) line(number int, raw string) {
	raw = strings.Map(plainRune, strings.ReplaceAll(raw, "…", "..."))
	if p.table.holds(raw) {
		p.endForms()
		p.table.read(p.out, number, raw)
		return
	}
	if r, ok := readStrayBlanks(raw); ok {
		r.line = number
		p.triples.end()
		p.rows.add(r)
		return
	}
	text, commented := cutComment(raw)
	if strings.Trim(text, " ") == "" {
		p.rows.gap(commented)
		p.triples.gap()
		return
	}
	if puzzle, cause, ok := readLink(text); ok {
		p.endForms()
		p.out.result(number, puzzle, cause)
		return
	}
	if grid, cause, ok := readOneLine(text); ok {
		p.endForms()
		p.out.result(number, classic(grid), cause)
		return
	}
	p.shortLine(number, text)
}

// shortLine takes a line that is not a whole puzzle in one run of characters.
func (p *parser) shortLine(number int, text string) {
	r := readRow(text)
	r.line = number
	betweenGrids := p.rows.betweenGrids()
	switch {
	case r.kind == ruler || r.kind == emptyRow:
		p.rows.add(r)
		p.triples.gap()
	case r.kind == digitRow && len(r.cells) >= longRun && betweenGrids:
		p.endForms()
		grid, cause := r.wholeGrid()
		p.out.result(number, classic(grid), cause)
	case betweenGrids && !r.couldBeRow() && p.triples.accepts(text):
		p.rows.end()
		p.triples.add(number, text)
	case r.kind == words, betweenGrids && r.isTitle(text):
		p.title(text)
	default:
		p.triples.end()
		p.rows.add(r)
	}
}

func (p *parser) title(text string) {
	p.rows.end()
	p.triples.title(text)
	p.table.heading(text)
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "[puzzle]":
		p.out.section = puzzleSection
	case "[state]":
		p.out.section = stateSection
	}
}

func (p *parser) endForms() {
	p.rows.end()
	p.triples.end()
}

// cutComment removes what follows '#', or a "//" that is not part of a link.
func cutComment(line string) (text string, commented bool) {
	text, _, commented = strings.Cut(line, "#")
	if at := strings.Index(text, "//"); at == 0 || at > 0 && text[at-1] != ':' {
		return text[:at], true
	}
	return text, commented
}

// plainRune undoes what word processors, web pages and frames do to ASCII.
func plainRune(r rune) rune {
	const fullWidthOffset = '！' - '!'
	switch {
	case r == '\t' || r >= ' ' && r <= '~':
		return r
	case r >= '！' && r <= '～':
		return r - fullWidthOffset
	case strings.ContainsRune("·•∙□", r):
		return '.'
	case strings.ContainsRune("‐‑‒–—−", r):
		return '-'
	case strings.ContainsRune("“”‘’", r):
		return '"'
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case r >= '─' && r <= '╿':
		return '+'
	case unicode.IsSpace(r):
		return ' '
	case r == '\x1a' || unicode.Is(unicode.Cf, r): // the DOS end of file, byte order marks, zero widths
		return -1
	}
	return r
}

// pattern compiles on first use, which keeps it out of every command's start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
