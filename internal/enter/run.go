package enter

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

const (
	// burstGap is the silence that ends a paste which the terminal has not marked
	// as one. It is shorter than the time between two repeats of a held key.
	burstGap = 15 * time.Millisecond
	// stopWait is ample for Ctrl-Z to stop the process, if it is going to.
	stopWait = time.Second
)

// Options configure Run.
type Options struct {
	Keyboard      *os.File // a terminal
	Screen        io.Writer
	Style         terminal.Style
	Start         *pipeline.Result // what is on the board at first, if anything
	SolutionsPath string
}

// Run holds the dialogue, and returns the result that was on the screen when
// the user left, if one was. An interruption is context.Canceled. However it
// ends, the terminal is as it was before.
func Run(ctx context.Context, options Options) (*pipeline.Result, error) {
	ctx, interrupt := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer interrupt()
	s := &screen{editor: newEditor(options.Start, options.SolutionsPath), style: options.Style, interrupt: interrupt}
	_, err := tea.NewProgram(s, tea.WithContext(ctx), tea.WithoutSignalHandler(),
		tea.WithInput(options.Keyboard), tea.WithOutput(options.Screen),
		tea.WithColorProfile(colorprofile.ANSI), // the style has settled whether there is colour
	).Run()
	switch {
	case ctx.Err() != nil:
		return nil, context.Canceled
	case err != nil:
		return nil, fmt.Errorf("cannot show the board in this terminal: %w", err)
	}
	return s.editor.result, nil
}

// screen is the editor as a Bubble Tea model.
type screen struct {
	editor    *editor
	style     terminal.Style
	interrupt func()
	height    int
	burst     []tea.Key // held back until a pause shows whether they were typed or pasted
}

// pause says that burstGap has passed since the burst had this many keys.
type pause int

func (s *screen) Init() tea.Cmd { return nil }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.height = msg.Height
	case tea.KeyPressMsg:
		return s, s.hold(msg.Key())
	case tea.PasteMsg:
		s.release()
		s.editor.paste(msg.Content)
	case pause:
		if int(msg) == len(s.burst) {
			s.release()
		}
	}
	if s.editor.stage == left {
		return s, tea.Quit
	}
	return s, nil
}

func (s *screen) hold(key tea.Key) tea.Cmd {
	switch key.String() {
	case "ctrl+c", `ctrl+\`:
		s.interrupt()
		return nil
	case "ctrl+l":
		return tea.ClearScreen
	case "ctrl+z":
		// Without a shell to return to, nothing stops and nothing would continue us.
		time.AfterFunc(stopWait, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGCONT) })
		return tea.Suspend
	}
	s.burst = append(s.burst, key)
	length := pause(len(s.burst))
	return tea.Tick(burstGap, func(time.Time) tea.Msg { return length })
}

func (s *screen) release() {
	s.editor.take(s.burst)
	s.burst = nil
}

func (s *screen) View() tea.View {
	if s.editor.stage == left {
		return tea.View{AltScreen: true}
	}
	return s.editor.view(s.style).fit(s.height)
}
