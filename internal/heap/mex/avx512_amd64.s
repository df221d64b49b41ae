//go:build !purego

#include "textflag.h"

// LOAD takes the options of one move, and asks for those of a later tile: no processor guesses so many streams.
#define LOAD(move, groups, bits) \
	MOVQ       (8*move)(BX), AX;   \
	NEGQ       AX;                 \
	VMOVDQU64  (SI)(AX*1), groups; \
	VMOVDQU64  (DX)(AX*1), bits;   \
	PREFETCHT0 192(SI)(AX*1);      \
	PREFETCHT0 192(DX)(AX*1)

// MARK adds to Z25 the bits of two moves, where their groups are those in Z24.
#define MARK(groups1, bits1, groups2, bits2) \
	VPCMPEQB   groups1, Z24, K1; \
	VPCMPEQB   groups2, Z24, K2; \
	VMOVDQU8.Z bits1, K1, Z26;   \
	VMOVDQU8.Z bits2, K2, Z27;   \
	VPTERNLOGD $0xFE, Z26, Z27, Z25

// func markSlotsAVX512(slots *byte, count int, groups, bits *byte, amounts []int)
TEXT ·markSlotsAVX512(SB), NOSPLIT, $0-56
	// The slots are from R8 to R9, and the amounts from BX to CX.
	MOVQ slots+0(FP), R8
	MOVQ count+8(FP), R9
	SHLQ $7, R9
	ADDQ R8, R9
	MOVQ groups+16(FP), SI
	MOVQ bits+24(FP), DX
	MOVQ amounts_base+32(FP), BX
	MOVQ amounts_len+40(FP), CX
	LEAQ (BX)(CX*8), CX

moves:
	LOAD(0, Z0, Z1)
	LOAD(1, Z2, Z3)
	LOAD(2, Z4, Z5)
	LOAD(3, Z6, Z7)
	LOAD(4, Z8, Z9)
	LOAD(5, Z10, Z11)
	LOAD(6, Z12, Z13)
	LOAD(7, Z14, Z15)
	LOAD(8, Z16, Z17)
	LOAD(9, Z18, Z19)
	LOAD(10, Z20, Z21)
	LOAD(11, Z22, Z23)
	MOVQ R8, DI

	PCALIGN $32

slot:
	VMOVDQU64 (DI), Z24
	VMOVDQU64 64(DI), Z25
	MARK(Z0, Z1, Z2, Z3)
	MARK(Z4, Z5, Z6, Z7)
	MARK(Z8, Z9, Z10, Z11)
	MARK(Z12, Z13, Z14, Z15)
	MARK(Z16, Z17, Z18, Z19)
	MARK(Z20, Z21, Z22, Z23)
	VMOVDQU64 Z25, 64(DI)
	ADDQ      $128, DI
	CMPQ      DI, R9
	JNE       slot

	ADDQ $96, BX
	CMPQ BX, CX
	JNE  moves
	VZEROUPPER
	RET
