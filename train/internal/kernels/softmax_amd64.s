//go:build !purego

#include "textflag.h"

// Eight lanes that are on, and eight that are off. A load from within them masks the last block.
DATA lanes<>+0(SB)/8, $-1
DATA lanes<>+8(SB)/8, $-1
DATA lanes<>+16(SB)/8, $-1
DATA lanes<>+24(SB)/8, $-1
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// EXP replaces x with exp(x - Y0), as the function exp does. It uses Y2 and Y3.
#define EXP(x) \
	VSUBPS       Y0, x, x    \
	VMAXPS       x, Y5, x    \
	VMULPS       x, Y6, Y2   \
	VCVTPS2DQ    Y2, Y2      \
	VCVTDQ2PS    Y2, Y3      \
	VFNMADD231PS Y3, Y7, x   \
	VMOVAPS      Y8, Y3      \
	VFMADD213PS  Y9, x, Y3   \
	VFMADD213PS  Y10, x, Y3  \
	VFMADD213PS  Y11, x, Y3  \
	VFMADD213PS  Y12, x, Y3  \
	VFMADD213PS  Y12, x, Y3  \
	VPSLLD       $23, Y2, Y2 \
	VPADDD       Y12, Y2, Y2 \
	VMULPS       Y2, Y3, x

// ACROSS leaves the result of an operation over all of y's lanes in each of them. It uses Y2.
#define ACROSS(op, y) \
	VPERM2F128 $1, y, y, Y2 \
	op         Y2, y, y     \
	VPERMILPS  $0x4e, y, Y2 \
	op         Y2, y, y     \
	VPERMILPS  $0xb1, y, Y2 \
	op         Y2, y, y

// The last block, of one to eight numbers, starts at R8. It stays in Y14, and its mask in Y15.
TEXT ·normaliseVector(SB), NOSPLIT, $0-40
	MOVQ         p_base+0(FP), DI
	MOVQ         p_len+8(FP), CX
	MOVQ         constants+24(FP), SI
	LEAQ         -1(CX), DX
	ANDQ         $-8, DX
	LEAQ         (DI)(DX*4), R8
	SUBQ         CX, DX
	LEAQ         lanes<>+32(SB), AX
	VMOVUPS      (AX)(DX*4), Y15
	VMASKMOVPS   (R8), Y15, Y14
	VBROADCASTSS (SI), Y5
	VBROADCASTSS 4(SI), Y6
	VBROADCASTSS 8(SI), Y7
	VBROADCASTSS 12(SI), Y8
	VBROADCASTSS 16(SI), Y9
	VBROADCASTSS 20(SI), Y10
	VBROADCASTSS 24(SI), Y11
	VBROADCASTSS 28(SI), Y12

	VBROADCASTSS (DI), Y0
	VBLENDVPS    Y15, Y14, Y0, Y14
	VMOVAPS      Y14, Y0
	MOVQ         DI, AX
	JMP          nextTop

top:
	VMAXPS (AX), Y0, Y0
	ADDQ   $32, AX

nextTop:
	CMPQ AX, R8
	JB   top
	ACROSS(VMAXPS, Y0)
	EXP(Y14)
	VANDPS Y15, Y14, Y1
	MOVQ   DI, AX
	JMP    nextOdds

odds:
	VMOVUPS (AX), Y4
	EXP(Y4)
	VMOVUPS Y4, (AX)
	VADDPS  Y4, Y1, Y1
	ADDQ    $32, AX

nextOdds:
	CMPQ AX, R8
	JB   odds
	ACROSS(VADDPS, Y1)
	VDIVPS Y1, Y12, Y3
	JMP    nextScale

scale:
	VMULPS  (DI), Y3, Y4
	VMOVUPS Y4, (DI)
	ADDQ    $32, DI

nextScale:
	CMPQ       DI, R8
	JB         scale
	VMULPS     Y14, Y3, Y14
	VMASKMOVPS Y14, Y15, (R8)
	VMOVSS     X0, top+32(FP)
	VMOVSS     X1, sum+36(FP)
	VZEROUPPER
	RET
