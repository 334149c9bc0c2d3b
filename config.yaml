# Flags and SUDOKULENS_* variables come before this file. Any setting may be left out.
sudokulens:
  # how results are printed (grid, line, json)
  format: grid
  # colour in the terminal; auto is plain when piped or under NO_COLOR (auto, always, never)
  color: auto
  # the readers that say which digit a cell holds (both, tesseract, net)
  ocr: both
  # the folder of eng.traineddata, if not Tesseract's own
  tessdata: ""
  # the file that saved solutions are appended to
  solutions: "solutions.txt"
  # let OpenCV and Tesseract write to stderr, to look into a crash
  native_messages: false

  # what is refused, in every mode
  limits:
    # the largest picture, in millions of pixels
    megapixels: 100
    # the largest picture or PDF file, in millions of bytes
    file_megabytes: 1000
    # the most pages in one PDF or TIFF
    pages: 2000
    # the longest that a worker, or the rendering of a PDF, may take over one page
    page_time: 1m0s

  # the webcam command
  webcam:
    # the frame width to ask a camera for, in pixels
    width: 1280
    # the frame height to ask a camera for, in pixels
    height: 720
    # how long a stream that drops is tried again
    retry: 15s
    # the folder that the S key saves pictures in
    snapshots: "."
