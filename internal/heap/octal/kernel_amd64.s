//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A shuffle that reverses the eight values of a 128-bit lane.
DATA reverse<>+0(SB)/8, $0x09080b0a0d0c0f0e
DATA reverse<>+8(SB)/8, $0x0100030205040706
GLOBL reverse<>(SB), RODATA|NOPTR, $16

// COMPARE leaves ones in each lane of out where a pair has the value in Y15.
#define COMPARE(lowOffset, highOffset, out) \
	VPERMQ   $0x4E, highOffset(DI), out; \
	VPSHUFB  Y14, out, out;              \
	VPXOR    lowOffset(SI), out, out;    \
	VPCMPEQW Y15, out, out

// func hasPairAVX2(low, high *uint16, n int, v uint16) bool
TEXT ·hasPairAVX2(SB), NOSPLIT, $0-33
	MOVQ           low+0(FP), SI
	MOVQ           high+8(FP), DI
	MOVQ           n+16(FP), CX
	LEAQ           (DI)(CX*2), DI
	MOVWLZX        v+24(FP), AX
	VMOVD          AX, X15
	VPBROADCASTW   X15, Y15
	VBROADCASTI128 reverse<>(SB), Y14

step:
	COMPARE(0, -32, Y0)
	COMPARE(32, -64, Y1)
	COMPARE(64, -96, Y2)
	COMPARE(96, -128, Y3)
	VPOR      Y1, Y0, Y0
	VPOR      Y3, Y2, Y2
	VPOR      Y2, Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $128, SI
	SUBQ      $128, DI
	SUBQ      $64, CX
	JNZ       step

done:
	TESTL AX, AX
	SETNE ret+32(FP)
	VZEROUPPER
	RET

// PACK puts the bits of the 16 bytes from an offset in their place in AX.
#define PACK(offset) \
	MOVOU    offset(SI), X0; \
	PSLLQ    $7, X0;         \
	PMOVMSKB X0, BX;         \
	SHLQ     $offset, BX;    \
	ORQ      BX, AX

// func packWordAMD64(bytes *[64]byte) uint64
TEXT ·packWordAMD64(SB), NOSPLIT, $0-16
	MOVQ bytes+0(FP), SI
	XORL AX, AX
	PACK(0)
	PACK(16)
	PACK(32)
	PACK(48)
	MOVQ AX, ret+8(FP)
	RET

// MARK takes the four values of a word to the four rows from lane on.
#define MARK(word, lane) \
	MOVWLZX word, AX;                              \
	MOVL    word, R12;                             \
	SHRL    $16, R12;                              \
	SHRQ    $32, word;                             \
	MOVB    $1, (lane*const_rowSize)(DI)(AX*1);    \
	MOVB    $1, ((lane+1)*const_rowSize)(DI)(R12*1); \
	MOVWLZX word, AX;                              \
	SHRL    $16, word;                             \
	MOVB    $1, ((lane+2)*const_rowSize)(DI)(AX*1); \
	MOVB    $1, ((lane+3)*const_rowSize)(DI)(word*1)

// FETCH leaves in X0 and X1 the sums of the next part with its partners.
#define FETCH \
	MOVQ       (BX), AX;      \
	NEGQ       AX;            \
	PINSRW     $0, (DX), X2;  \
	PSHUFLW    $0, X2, X2;    \
	PUNPCKLQDQ X2, X2;        \
	MOVOU      (SI)(AX*2), X0;   \
	MOVOU      16(SI)(AX*2), X1; \
	PXOR       X2, X0;        \
	PXOR       X2, X1;        \
	ADDQ       $8, BX;        \
	ADDQ       $2, DX

// The loads for each part come ahead of the stores for the one before.
//
// func markLanesAMD64(bytes *byte, values *uint16, stones int, parts *int, partValues *uint16, n int)
TEXT ·markLanesAMD64(SB), NOSPLIT, $0-48
	MOVQ bytes+0(FP), DI
	MOVQ values+8(FP), SI
	MOVQ stones+16(FP), AX
	LEAQ (SI)(AX*2), SI
	MOVQ parts+24(FP), BX
	MOVQ partValues+32(FP), DX
	MOVQ n+40(FP), CX
	FETCH

part:
	MOVQ       X0, R8
	MOVQ       X1, R10
	PUNPCKHQDQ X0, X0
	PUNPCKHQDQ X1, X1
	MOVQ       X0, R9
	MOVQ       X1, R11
	DECQ       CX
	JZ         mark
	FETCH

mark:
	MARK(R8, 0)
	MARK(R9, 4)
	MARK(R10, 8)
	MARK(R11, 12)
	TESTQ CX, CX
	JNZ   part
	RET

// ADD puts the sums of four partners with the part in R10 into four sets. The table of singletons is at R11.
#define ADD(offset, a, b, c, d) \
	MOVQ    offset(SI)(AX*2), R8; \
	XORQ    R10, R8;              \
	SHLQ    $5, R8;               \
	MOVWLZX R8, R9;               \
	VPOR    (R11)(R9*1), a, a;    \
	MOVL    R8, R9;               \
	SHRL    $16, R9;              \
	VPOR    (R11)(R9*1), b, b;    \
	SHRQ    $32, R8;              \
	MOVWLZX R8, R9;               \
	VPOR    (R11)(R9*1), c, c;    \
	SHRL    $16, R8;              \
	VPOR    (R11)(R8*1), d, d

#define LOAD(at, set) VMOVDQU at(DI), set
#define STORE(at, set) VMOVDQU set, at(DI)
#define EACH(DO) DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

// func markSetsAVX2(sets *uint64, values *uint16, stones int, parts *int, partValues *uint16, n int, singletons *uint64)
TEXT ·markSetsAVX2(SB), NOSPLIT, $0-56
	MOVQ sets+0(FP), DI
	MOVQ values+8(FP), SI
	MOVQ stones+16(FP), AX
	LEAQ (SI)(AX*2), SI
	MOVQ parts+24(FP), BX
	MOVQ partValues+32(FP), DX
	MOVQ n+40(FP), CX
	MOVQ singletons+48(FP), R11
	MOVQ $0x0001000100010001, R12
	EACH(LOAD)

part:
	MOVQ    (BX), AX
	NEGQ    AX
	MOVWLZX (DX), R10
	IMULQ   R12, R10
	ADD(0, Y0, Y1, Y2, Y3)
	ADD(8, Y4, Y5, Y6, Y7)
	ADDQ    $8, BX
	ADDQ    $2, DX
	DECQ    CX
	JNZ     part

	EACH(STORE)
	VZEROUPPER
	RET
