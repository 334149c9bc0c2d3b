package ocr

/*
#cgo !windows pkg-config: opencv4
#cgo CXXFLAGS: -std=c++11
#cgo linux LDFLAGS: -ldl
void sudokulens_serial_opencv(void);
void sudokulens_serial_openmp(void);
*/
import "C"

import "sync"

// useOneThread stops OpenCV from spreading work over threads, in the whole
// process. Its pieces here are so small that waking them costs more than it
// saves, and callers run pictures in parallel instead.
var useOneThread = sync.OnceFunc(func() { C.sudokulens_serial_opencv() })

// disableOpenMP does the same for Tesseract, which is six to ten times slower
// with it. It holds for the calling thread only.
func disableOpenMP() { C.sudokulens_serial_openmp() }
