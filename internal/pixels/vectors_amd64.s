//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA counting<>+0(SB)/8, $0x0000000100000000
DATA counting<>+8(SB)/8, $0x0000000300000002
DATA counting<>+16(SB)/8, $0x0000000500000004
DATA counting<>+24(SB)/8, $0x0000000700000006
GLOBL counting<>(SB), RODATA|NOPTR, $32

// Byte shuffles, each for one half of a register. 0x80 gives a zero.

// The first two bytes of each 32 bits, or the last two, as words.
DATA firstPair<>+0(SB)/8, $0x8005800480018000
DATA firstPair<>+8(SB)/8, $0x800d800c80098008
GLOBL firstPair<>(SB), RODATA|NOPTR, $16

DATA lastPair<>+0(SB)/8, $0x8007800680038002
DATA lastPair<>+8(SB)/8, $0x800f800e800b800a
GLOBL lastPair<>(SB), RODATA|NOPTR, $16

// The first pixel of each 64 bits, or the second, as a Sum.
DATA leftPixel<>+0(SB)/8, $0x8080800180028000
DATA leftPixel<>+8(SB)/8, $0x80808009800a8008
GLOBL leftPixel<>(SB), RODATA|NOPTR, $16

DATA rightPixel<>+0(SB)/8, $0x8080800480058003
DATA rightPixel<>+8(SB)/8, $0x8080800c800d800b
GLOBL rightPixel<>(SB), RODATA|NOPTR, $16

// The 256ths of a pixel in a coordinate, for each channel of a Sum.
DATA fraction<>+0(SB)/8, $0x8001800180018001
DATA fraction<>+8(SB)/8, $0x8009800980098009
GLOBL fraction<>(SB), RODATA|NOPTR, $16

// Two Sums as bytes 0 to 5 of a row, and two more as bytes 6 to 11.
DATA packed<>+0(SB)/8, $0x80800a0c08020400
DATA packed<>+8(SB)/8, $0x8080808080808080
DATA packed<>+16(SB)/8, $0x0400808080808080
DATA packed<>+24(SB)/8, $0x808080800a0c0802
GLOBL packed<>(SB), RODATA|NOPTR, $32

// The channels of eight pixels as words, if the halves hold bytes 0 to 15 and 8 to 23.
DATA blueAndGreen<>+0(SB)/8, $0x8004800380018000
DATA blueAndGreen<>+8(SB)/8, $0x800a800980078006
DATA blueAndGreen<>+16(SB)/8, $0x8008800780058004
DATA blueAndGreen<>+24(SB)/8, $0x800e800d800b800a
GLOBL blueAndGreen<>(SB), RODATA|NOPTR, $32

DATA red<>+0(SB)/8, $0x8080800580808002
DATA red<>+8(SB)/8, $0x8080800b80808008
DATA red<>+16(SB)/8, $0x8080800980808006
DATA red<>+24(SB)/8, $0x8080800f8080800c
GLOBL red<>(SB), RODATA|NOPTR, $32

// SPLAT fills the 32-bit lanes of a register. It overwrites AX.
#define SPLAT(value, half, whole) \
	MOVQ         value, AX \
	VMOVD        AX, half  \
	VPBROADCASTD half, whole

// SQUARE puts the four pixels at the nth offset on the stack into the words top
// and bottom of a register. A gather is no quicker, and on some processors far
// slower.
#define SQUARE(n, top, bottom, into) \
	MOVL    (4*n)(SP), AX               \
	VPINSRW top, (SI)(AX*1), into, into \
	VPINSRW bottom, (R8)(AX*1), into, into

// func addGreyAVX2(sums *Profile, pix *byte, width, lastX, lastY int, path *Path)
TEXT ·addGreyAVX2(SB), NOSPLIT, $32-48
	MOVQ sums+0(FP), DI
	MOVQ pix+8(FP), SI
	MOVQ width+16(FP), DX
	MOVQ path+40(FP), BX
	LEAQ (SI)(DX*1), R8
	SPLAT(DX, X4, Y4)
	SPLAT(lastX+24(FP), X5, Y5)
	SPLAT(lastY+32(FP), X6, Y6)
	SPLAT($255, X7, Y7)
	VBROADCASTI128 firstPair<>(SB), Y8
	VBROADCASTI128 lastPair<>(SB), Y9

	// Y0 and Y1 hold eight points, and Y2 and Y3 the step to the next eight.
	VPBROADCASTD Path_x(BX), Y0
	VPBROADCASTD Path_y(BX), Y1
	VPBROADCASTD Path_dx(BX), Y2
	VPBROADCASTD Path_dy(BX), Y3
	VPMULLD      counting<>(SB), Y2, Y10
	VPMULLD      counting<>(SB), Y3, Y11
	VPADDD       Y10, Y0, Y0
	VPADDD       Y11, Y1, Y1
	VPSLLD       $3, Y2, Y2
	VPSLLD       $3, Y3, Y3
	MOVQ         $4, CX

next:
	VPXOR   Y12, Y12, Y12
	VPMAXSD Y12, Y0, Y10
	VPMAXSD Y12, Y1, Y11
	VPMINSD Y5, Y10, Y10
	VPMINSD Y6, Y11, Y11

	VPSRLD   $16, Y11, Y12
	VPMADDWD Y4, Y12, Y12
	VPSRLD   $16, Y10, Y13
	VPADDD   Y13, Y12, Y12
	VMOVDQU  Y12, (SP)
	VPXOR    X13, X13, X13
	VPXOR    X14, X14, X14
	SQUARE(0, $0, $1, X13)
	SQUARE(1, $2, $3, X13)
	SQUARE(2, $4, $5, X13)
	SQUARE(3, $6, $7, X13)
	SQUARE(4, $0, $1, X14)
	SQUARE(5, $2, $3, X14)
	SQUARE(6, $4, $5, X14)
	SQUARE(7, $6, $7, X14)

	VINSERTI128 $1, X14, Y13, Y13
	VPSHUFB     Y9, Y13, Y14
	VPSHUFB     Y8, Y13, Y13

	// Each pair of pixels is weighed by the words 256-fx and fx.
	VPSRLD   $8, Y10, Y10
	VPAND    Y7, Y10, Y10
	VPSLLD   $16, Y10, Y12
	VPXOR    Y7, Y10, Y10
	VPCMPEQD Y15, Y15, Y15
	VPSUBD   Y15, Y10, Y10
	VPOR     Y12, Y10, Y10
	VPMADDWD Y10, Y13, Y13
	VPMADDWD Y10, Y14, Y14

	VPSRLD  $8, Y11, Y11
	VPAND   Y7, Y11, Y11
	VPSUBD  Y13, Y14, Y14
	VPMULLD Y11, Y14, Y14
	VPSRAD  $8, Y14, Y14
	VPADDD  Y14, Y13, Y13
	VPADDD  (DI), Y13, Y13
	VMOVDQU Y13, (DI)

	VPADDD Y2, Y0, Y0
	VPADDD Y3, Y1, Y1
	ADDQ   $32, DI
	DECQ   CX
	JNZ    next
	VZEROUPPER
	RET

// BLEND leaves in b the words that are share 256ths of the way from a to b. It
// overwrites a. What overflows on the way cancels out.
#define BLEND(a, b, share) \
	VPSUBW  a, b, b     \
	VPMULLW share, b, b \
	VPSLLW  $8, a, a    \
	VPADDW  Y9, a, a    \
	VPADDW  a, b, b     \
	VPSRLW  $8, b, b

// LOAD puts the eight bytes at the point R10, R11 and those below them into all
// lanes of two registers, and moves on to the next point.
#define LOAD(upper, lower) \
	MOVQ         R10, AX           \
	MOVQ         R11, R9           \
	SHRQ         $16, AX           \
	SHRQ         $16, R9           \
	LEAQ         (AX)(AX*2), AX    \
	IMULQ        DX, R9            \
	ADDQ         R9, AX            \
	VPBROADCASTQ (SI)(AX*1), upper \
	VPBROADCASTQ (R8)(AX*1), lower \
	ADDQ         R12, R10          \
	ADDQ         R13, R11

// LOADLANE is LOAD into the lanes of Y10 and Y11 that a mask names.
#define LOADLANE(mask) \
	LOAD(Y12, Y13)               \
	VPBLENDD mask, Y12, Y10, Y10 \
	VPBLENDD mask, Y13, Y11, Y11

// func addColourAVX2(sums *Sum, groups int, pix *byte, stride int, path *Path)
TEXT ·addColourAVX2(SB), NOSPLIT, $0-40
	MOVQ sums+0(FP), DI
	MOVQ groups+8(FP), CX
	MOVQ pix+16(FP), SI
	MOVQ stride+24(FP), DX
	MOVQ path+32(FP), BX
	LEAQ (SI)(DX*1), R8
	MOVQ Path_x(BX), R10
	MOVQ Path_y(BX), R11
	MOVQ Path_dx(BX), R12
	MOVQ Path_dy(BX), R13

	VBROADCASTI128 leftPixel<>(SB), Y6
	VBROADCASTI128 rightPixel<>(SB), Y7
	VBROADCASTI128 fraction<>(SB), Y8
	SPLAT($0x00800080, X9, Y9)

	// Y0 and Y1 hold four points, and Y2 and Y3 the step to the next four.
	VPBROADCASTQ Path_x(BX), Y0
	VPBROADCASTQ Path_y(BX), Y1
	VPBROADCASTQ Path_dx(BX), Y2
	VPBROADCASTQ Path_dy(BX), Y3
	VPMOVZXDQ    counting<>(SB), Y4
	VPMULDQ      Y4, Y2, Y10
	VPMULDQ      Y4, Y3, Y11
	VPADDQ       Y10, Y0, Y0
	VPADDQ       Y11, Y1, Y1
	VPSLLQ       $2, Y2, Y2
	VPSLLQ       $2, Y3, Y3

next:
	LOAD(Y10, Y11)
	LOADLANE($0x0c)
	LOADLANE($0x30)
	LOADLANE($0xc0)

	VPSHUFB Y8, Y0, Y4
	VPSHUFB Y8, Y1, Y5
	VPSHUFB Y7, Y10, Y12
	VPSHUFB Y6, Y10, Y10
	VPSHUFB Y7, Y11, Y13
	VPSHUFB Y6, Y11, Y11
	BLEND(Y10, Y12, Y4)
	BLEND(Y11, Y13, Y4)
	BLEND(Y12, Y13, Y5)
	VPADDW  (DI), Y13, Y13
	VMOVDQU Y13, (DI)

	VPADDQ Y2, Y0, Y0
	VPADDQ Y3, Y1, Y1
	ADDQ   $32, DI
	DECQ   CX
	JNZ    next
	VZEROUPPER
	RET

// func averageAVX2(row *byte, sums *Sum, groups, share int)
TEXT ·averageAVX2(SB), NOSPLIT, $0-32
	MOVQ         row+0(FP), DI
	MOVQ         sums+8(FP), SI
	MOVQ         groups+16(FP), CX
	MOVQ         share+24(FP), AX
	VMOVD        AX, X0
	VPBROADCASTW X0, Y0
	VMOVDQU      packed<>(SB), Y1

next:
	// The top bit of a product's low half rounds its high half.
	VPMULHUW (SI), Y0, Y2
	VPMULLW  (SI), Y0, Y3
	VPSRLW   $15, Y3, Y3
	VPADDW   Y3, Y2, Y2

	VPSHUFB      Y1, Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPOR         X3, X2, X2
	VMOVQ        X2, (DI)
	VPEXTRD      $2, X2, 8(DI)

	ADDQ $32, SI
	ADDQ $12, DI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

// func toGreyAVX2(grey, bgr *byte, groups int)
TEXT ·toGreyAVX2(SB), NOSPLIT, $0-24
	MOVQ grey+0(FP), DI
	MOVQ bgr+8(FP), SI
	MOVQ groups+16(FP), CX
	SPLAT($(const_greenShare<<16 + const_blueShare), X0, Y0)
	SPLAT($const_redShare, X1, Y1)
	SPLAT($128, X2, Y2)

next:
	VMOVDQU     (SI), X3
	VINSERTI128 $1, 8(SI), Y3, Y3
	VPSHUFB     red<>(SB), Y3, Y4
	VPSHUFB     blueAndGreen<>(SB), Y3, Y3
	VPMADDWD    Y0, Y3, Y3
	VPMADDWD    Y1, Y4, Y4
	VPADDD      Y2, Y3, Y3
	VPADDD      Y4, Y3, Y3
	VPSRLD      $8, Y3, Y3

	VEXTRACTI128 $1, Y3, X4
	VPACKUSDW    X4, X3, X3
	VPACKUSWB    X3, X3, X3
	VMOVQ        X3, (DI)

	ADDQ $24, SI
	ADDQ $8, DI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET
