//go:build !purego

#include "textflag.h"

// LOAD takes the options of one move, and asks for those of a later tile: no processor guesses so many streams.
#define LOAD(move, groups, bits) \
	MOVQ       (8*move)(BX), AX;   \
	NEGQ       AX;                 \
	VMOVDQU    (SI)(AX*1), groups; \
	VMOVDQU    (DX)(AX*1), bits;   \
	PREFETCHT0 192(SI)(AX*1);      \
	PREFETCHT0 192(DX)(AX*1)

// MARK adds to Y13 the bits of a move, where its groups are those in Y12.
#define MARK(groups, bits) \
	VPCMPEQB groups, Y12, Y14; \
	VPAND    bits, Y14, Y14;   \
	VPOR     Y14, Y13, Y13

// func markHalvesAVX2(slots *byte, count int, groups, bits *byte, amounts []int)
TEXT ·markHalvesAVX2(SB), NOSPLIT, $0-56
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
	LOAD(0, Y0, Y1)
	LOAD(1, Y2, Y3)
	LOAD(2, Y4, Y5)
	LOAD(3, Y6, Y7)
	LOAD(4, Y8, Y9)
	LOAD(5, Y10, Y11)
	MOVQ R8, DI

	PCALIGN $32

slot:
	VMOVDQU (DI), Y12
	VMOVDQU 64(DI), Y13
	MARK(Y0, Y1)
	MARK(Y2, Y3)
	MARK(Y4, Y5)
	MARK(Y6, Y7)
	MARK(Y8, Y9)
	MARK(Y10, Y11)
	VMOVDQU Y13, 64(DI)
	ADDQ    $128, DI
	CMPQ    DI, R9
	JNE     slot

	ADDQ $48, BX
	CMPQ BX, CX
	JNE  moves
	VZEROUPPER
	RET

// FULL adds to a register the heaps whose marks at an offset are full. Y15 is all ones.
#define FULL(offset, heaps) \
	VPCMPEQB offset(DI), Y15, Y2; \
	VPOR     Y2, heaps, heaps

// SHIFT gives some heaps the bytes of the next slot.
#define SHIFT(offset, heaps) \
	VMOVDQU   offset(DI), Y2;                  \
	VPBLENDVB heaps, (offset+128)(DI), Y2, Y2; \
	VMOVDQU   Y2, offset(DI)

// func dropSlotAVX2(slots []slot) bool
TEXT ·dropSlotAVX2(SB), NOSPLIT, $0-25
	// Y0 and Y1 are the largest marks of each heap.
	MOVQ     slots_base+0(FP), DI
	MOVQ     slots_len+8(FP), CX
	VPCMPEQB Y15, Y15, Y15
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1

look:
	VPMAXUB 64(DI), Y0, Y0
	VPMAXUB 96(DI), Y1, Y1
	ADDQ    $128, DI
	DECQ    CX
	JNZ     look

	VPAND  Y0, Y1, Y0
	VPTEST Y15, Y0
	SETCS  ret+24(FP)
	JCC    done

	// Now they are the heaps that have had a full group.
	MOVQ  slots_base+0(FP), DI
	MOVQ  slots_len+8(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1

shift:
	DECQ CX
	JZ   done
	FULL(64, Y0)
	FULL(96, Y1)
	SHIFT(0, Y0)
	SHIFT(32, Y1)
	SHIFT(64, Y0)
	SHIFT(96, Y1)
	ADDQ $128, DI
	JMP  shift

done:
	VZEROUPPER
	RET
