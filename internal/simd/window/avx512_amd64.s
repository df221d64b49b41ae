//go:build !purego

#include "textflag.h"

// The numbers of the bytes of a register.
DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0F0E0D0C0B0A0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1F1E1D1C1B1A1918
DATA counting<>+32(SB)/8, $0x2726252423222120
DATA counting<>+40(SB)/8, $0x2F2E2D2C2B2A2928
DATA counting<>+48(SB)/8, $0x3736353433323130
DATA counting<>+56(SB)/8, $0x3F3E3D3C3B3A3938
GLOBL counting<>(SB), RODATA|NOPTR, $64

// MERGE shifts one register of the sum right, fills its top from the register above, and ORs it into the marks.
#define MERGE(sum, above, offset) \
	VALIGNQ    $1, sum, above, Z9;        \
	VPSRLVQ    Z14, sum, Z10;             \
	VPSLLVQ    Z13, Z9, Z9;               \
	VPTERNLOGD $0xFE, offset(DI), Z10, Z9; \
	VMOVDQU64  Z9, offset(DI)

// A load that spans two cache lines takes far longer than one that does not. So this kernel loads the
// five whole lines that a window touches, and picks its bytes from them.
// func orAVX512(marks []uint64, at *byte, backs []int, shift int)
TEXT ·orAVX512(SB), NOSPLIT, $0-64
	// DI and SI start at the ends of the marks and of the source. The backs are from R9 to R10.
	MOVQ marks_base+0(FP), R8
	MOVQ marks_len+8(FP), AX
	MOVQ at+24(FP), SI
	LEAQ (R8)(AX*8), DI
	LEAQ (SI)(AX*8), SI
	MOVQ backs_base+32(FP), R9
	MOVQ backs_len+40(FP), AX
	LEAQ (R9)(AX*8), R10

	// Z14 has the shift, and Z13 the rest of a word.
	MOVQ         shift+56(FP), AX
	VPBROADCASTQ AX, Z14
	NEGQ         AX
	ADDQ         $64, AX
	VPBROADCASTQ AX, Z13

	VMOVDQU64 counting<>(SB), Z12

	// The last word draws on the bytes that follow the windows.
	XORL DX, DX
	MOVQ R9, BX

byte:
	MOVQ         SI, AX
	SUBQ         (BX), AX
	ORB          (AX), DX
	ADDQ         $8, BX
	CMPQ         BX, R10
	JNE          byte
	VPBROADCASTQ DX, Z4

tile:
	SUBQ  $256, DI
	SUBQ  $256, SI
	MOVQ  R9, BX
	VPXOR X0, X0, X0
	VPXOR X1, X1, X1
	VPXOR X2, X2, X2
	VPXOR X3, X3, X3

	PCALIGN $32

window:
	MOVQ         SI, AX
	SUBQ         (BX), AX
	MOVL         AX, DX
	ANDQ         $-64, AX
	ANDL         $63, DX
	VPBROADCASTB DX, Z11
	VPADDB       Z12, Z11, Z11
	VMOVDQA64    (AX), Z5
	VMOVDQA64    64(AX), Z6
	VMOVDQA64    128(AX), Z7
	VMOVDQA64    192(AX), Z8
	VPERMT2B     Z6, Z11, Z5
	VPERMT2B     Z7, Z11, Z6
	VPERMT2B     Z8, Z11, Z7
	VPERMT2B     256(AX), Z11, Z8
	VPORQ        Z5, Z0, Z0
	VPORQ        Z6, Z1, Z1
	VPORQ        Z7, Z2, Z2
	VPORQ        Z8, Z3, Z3
	ADDQ         $8, BX
	CMPQ         BX, R10
	JNE          window

	MERGE(Z3, Z4, 192)
	MERGE(Z2, Z3, 128)
	MERGE(Z1, Z2, 64)
	MERGE(Z0, Z1, 0)
	VMOVDQA64 Z0, Z4
	CMPQ      DI, R8
	JNE       tile
	VZEROUPPER
	RET
