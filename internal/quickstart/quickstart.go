// Package quickstart takes about 0.15 s off the start of a program that imports it.
//
// At each start Tesseract sorts a built-in table of letter confusions, such as
// "rn" for "m", in quadratic time. Only its legacy engine uses the table, digits
// never need it, and no setting leaves it out. So the program defines the loader
// itself, as doing nothing, and the dynamic linker prefers that. Where it does
// not, or the name has changed, Tesseract starts as usual.
//
// That holds for the whole process, so only the command imports this package: a
// library user may have other work for Tesseract.
package quickstart
