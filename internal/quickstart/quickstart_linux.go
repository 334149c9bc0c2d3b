package quickstart

/*
// tesseract::UnicharAmbigs::LoadUniversal. Being weak, it yields to a static Tesseract's.
__attribute__((weak, used, visibility("default")))
void _ZN9tesseract13UnicharAmbigs13LoadUniversalERKNS_10UNICHARSETEPS1_(void) {}
*/
import "C"
