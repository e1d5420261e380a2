//go:build !purego

#include "textflag.h"

// Go's assembler lacks these instructions on four float32s. Each sets the register d from n and m, given by number.
#define OP(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define FADD4(d, n, m) OP(0x4e20d400, d, n, m)
#define FSUB4(d, n, m) OP(0x4ea0d400, d, n, m)
#define FMUL4(d, n, m) OP(0x6e20dc00, d, n, m)
#define FDIV4(d, n, m) OP(0x6e20fc00, d, n, m)
#define FMAX4(d, n, m) OP(0x4e20f400, d, n, m)
#define FMIN4(d, n, m) OP(0x4ea0f400, d, n, m)
#define FABOVE4(d, n, m) OP(0x6ea0e400, d, n, m)
#define FSQRT4(d, n) OP(0x6ea1f800, d, n, 0)

#define ZERO4(a, b, c, d) VEOR a.B16, a.B16, a.B16; VEOR b.B16, b.B16, b.B16; VEOR c.B16, c.B16, c.B16; VEOR d.B16, d.B16, d.B16

// These move a row of 24 at R8, and step on by R4.
#define LOAD6(a, b, c, d, e, f) ADD $48, R8, R9; VLD1 (R8), [a.S4, b.S4, c.S4]; VLD1 (R9), [d.S4, e.S4, f.S4]; ADD R4, R8
#define STORE6(a, b, c, d, e, f) ADD $48, R8, R9; VST1 [a.S4, b.S4, c.S4], (R8); VST1 [d.S4, e.S4, f.S4], (R9); ADD R4, R8

// These add the number at r, times the row from V24 on, and step r on by R6.
#define FMA2(r, x, a, b) VLD1R (r), [x.S4]; ADD R6, r; VFMLA x.S4, V24.S4, a.S4; VFMLA x.S4, V25.S4, b.S4
#define FMA6(r, x, a, b, c, d, e, f) FMA2(r, x, a, b); \
	VFMLA x.S4, V26.S4, c.S4; VFMLA x.S4, V27.S4, d.S4; VFMLA x.S4, V28.S4, e.S4; VFMLA x.S4, V29.S4, f.S4

// Points R10 to R12 at the rows of a that follow R1's.
#define ROWS_OF_A ADD R5, R1, R10; ADD R5, R10, R11; ADD R5, R11, R12

TEXT ·tile4x24(SB), NOSPLIT, $0-64
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD depth+24(FP), R3
	MOVD cRow+32(FP), R4
	MOVD aRow+40(FP), R5
	MOVD aCol+48(FP), R6
	MOVD bRow+56(FP), R7
	ROWS_OF_A
	MOVD R0, R8
	LOAD6(V0, V1, V2, V3, V4, V5)
	LOAD6(V6, V7, V8, V9, V10, V11)
	LOAD6(V12, V13, V14, V15, V16, V17)
	LOAD6(V18, V19, V20, V21, V22, V23)

loop:
	ADD  $48, R2, R9
	VLD1 (R2), [V24.S4, V25.S4, V26.S4]
	VLD1 (R9), [V27.S4, V28.S4, V29.S4]
	FMA6(R1, V30, V0, V1, V2, V3, V4, V5)
	FMA6(R10, V31, V6, V7, V8, V9, V10, V11)
	FMA6(R11, V30, V12, V13, V14, V15, V16, V17)
	FMA6(R12, V31, V18, V19, V20, V21, V22, V23)
	ADD  R7, R2
	SUBS $1, R3
	BNE  loop
	MOVD R0, R8
	STORE6(V0, V1, V2, V3, V4, V5)
	STORE6(V6, V7, V8, V9, V10, V11)
	STORE6(V12, V13, V14, V15, V16, V17)
	STORE6(V18, V19, V20, V21, V22, V23)
	RET

#define LOAD2(a, b) VLD1 (R8), [a.S4, b.S4]; ADD R4, R8
#define STORE2(a, b) VST1 [a.S4, b.S4], (R0); ADD R4, R0

TEXT ·tile4x8(SB), NOSPLIT, $0-64
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD depth+24(FP), R3
	MOVD cRow+32(FP), R4
	MOVD aRow+40(FP), R5
	MOVD aCol+48(FP), R6
	MOVD bRow+56(FP), R7
	ROWS_OF_A
	MOVD R0, R8
	LOAD2(V0, V1)
	LOAD2(V2, V3)
	LOAD2(V4, V5)
	LOAD2(V6, V7)

loop:
	VLD1 (R2), [V24.S4, V25.S4]
	FMA2(R1, V30, V0, V1)
	FMA2(R10, V31, V2, V3)
	FMA2(R11, V30, V4, V5)
	FMA2(R12, V31, V6, V7)
	ADD  R7, R2
	SUBS $1, R3
	BNE  loop
	STORE2(V0, V1)
	STORE2(V2, V3)
	STORE2(V4, V5)
	STORE2(V6, V7)
	RET

// Adds V31 times the 16 numbers at R8, and steps on past them.
#define MAC4(a, b, c, d) VLD1.P 64(R8), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	VFMLA V31.S4, V24.S4, a.S4; VFMLA V31.S4, V25.S4, b.S4; VFMLA V31.S4, V26.S4, c.S4; VFMLA V31.S4, V27.S4, d.S4

TEXT ·strip48(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD x+8(FP), R1
	MOVD matrix+16(FP), R2
	MOVD depth+24(FP), R3
	MOVD matrixRow+32(FP), R4
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	ZERO4(V8, V9, V10, V11)

loop:
	VLD1R.P 4(R1), [V31.S4]
	MOVD    R2, R8
	MAC4(V0, V1, V2, V3)
	MAC4(V4, V5, V6, V7)
	MAC4(V8, V9, V10, V11)
	ADD     R4, R2
	SUBS    $1, R3
	BNE     loop
	VST1.P  [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P  [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1    [V8.S4, V9.S4, V10.S4, V11.S4], (R0)
	RET

// Loads 32 columns of the table's row rows[R7] from R8 and R9 into V16 to V23, or jumps to bad.
// R1 is the width, R3 the last offset at which a row can start, and R2 the first row.
#define ROW MOVHU (R4)(R7<<1), R8; MUL R1, R8; CMP R3, R8; BGT bad; ADD R8<<2, R2, R8; ADD $64, R8, R9; \
	VLD1 (R8), [V16.S4, V17.S4, V18.S4, V19.S4]; VLD1 (R9), [V20.S4, V21.S4, V22.S4, V23.S4]

// Sets eight registers from d on to V0 to V7 plus V16 to V23.
#define SUM8(d) FADD4(d, 0, 16); FADD4(d+1, 1, 17); FADD4(d+2, 2, 18); FADD4(d+3, 3, 19); \
	FADD4(d+4, 4, 20); FADD4(d+5, 5, 21); FADD4(d+6, 6, 22); FADD4(d+7, 7, 23)

TEXT ·gatherVector(SB), NOSPLIT, $0-73
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD table_base+24(FP), R2
	MOVD table_len+32(FP), R3
	MOVD rows_base+48(FP), R4
	MOVD rows_len+56(FP), R5
	SUB  R1, R3
	MOVD R1, R6
	MOVB ZR, ret+72(FP)
	B    next

columns:
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	MOVD ZR, R7

row:
	ROW
	SUM8(0)
	ADD    $1, R7
	CMP    R5, R7
	BLT    row
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	ADD    $128, R2

next:
	SUBS $32, R6
	BGE  columns
	MOVD $1, R7
	MOVB R7, ret+72(FP)

bad:
	RET

TEXT ·scatterVector(SB), NOSPLIT, $0-73
	MOVD table_base+0(FP), R2
	MOVD table_len+8(FP), R3
	MOVD src_base+24(FP), R0
	MOVD src_len+32(FP), R1
	MOVD rows_base+48(FP), R4
	MOVD rows_len+56(FP), R5
	SUB  R1, R3
	MOVD R1, R6
	MOVB ZR, ret+72(FP)
	B    next

columns:
	VLD1.P 64(R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	MOVD   ZR, R7

row:
	ROW
	SUM8(16)
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R8)
	VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R9)
	ADD  $1, R7
	CMP  R5, R7
	BLT  row
	ADD  $128, R2

next:
	SUBS $32, R6
	BGE  columns
	MOVD $1, R7
	MOVB R7, ret+72(FP)

bad:
	RET

TEXT ·addVector(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD src_base+24(FP), R2

loop:
	VLD1   (R0), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	FADD4(0, 0, 2)
	FADD4(1, 1, 3)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R1
	BGT    loop
	RET

// Stores V0 and V1, and goes on while R1 has numbers left. R5 steps through the row from R3 to R4, and starts again.
#define NEXT VST1.P [V0.S4, V1.S4], 32(R0); CMP R4, R5; CSEL EQ, R3, R5, R5; SUBS $8, R1; BGT loop

TEXT ·biasClipVector(SB), NOSPLIT, $0-80
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R1
	MOVD  src_base+24(FP), R2
	MOVD  bias_base+48(FP), R3
	MOVD  bias_len+56(FP), R4
	FMOVS lo+72(FP), F30
	FMOVS hi+76(FP), F31
	VDUP  V30.S[0], V30.S4
	VDUP  V31.S[0], V31.S4
	ADD   R4<<2, R3, R4
	MOVD  R3, R5

loop:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VLD1.P 32(R5), [V2.S4, V3.S4]
	FADD4(0, 0, 2)
	FADD4(1, 1, 3)
	FMAX4(0, 0, 30) // a NaN passes through
	FMAX4(1, 1, 30)
	FMIN4(0, 0, 31)
	FMIN4(1, 1, 31)
	NEXT
	RET

// Keeps the gradient in g where the output, in the register numbered n, is between the bounds.
#define MASK(g, n) FABOVE4(6, n, 30); FABOVE4(7, 31, n); VAND V6.B16, g.B16, g.B16; VAND V7.B16, g.B16, g.B16

TEXT ·biasClipGradientVector(SB), NOSPLIT, $0-104
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R1
	MOVD  biasSum_base+24(FP), R3
	MOVD  biasSum_len+32(FP), R4
	MOVD  gradient_base+48(FP), R2
	MOVD  output_base+72(FP), R6
	FMOVS lo+96(FP), F30
	FMOVS hi+100(FP), F31
	VDUP  V30.S[0], V30.S4
	VDUP  V31.S[0], V31.S4
	ADD   R4<<2, R3, R4
	MOVD  R3, R5

loop:
	VLD1.P 32(R2), [V0.S4, V1.S4]
	VLD1.P 32(R6), [V4.S4, V5.S4]
	MASK(V0, 4)
	MASK(V1, 5)
	VLD1   (R5), [V2.S4, V3.S4]
	FADD4(2, 2, 0)
	FADD4(3, 3, 1)
	VST1.P [V2.S4, V3.S4], 32(R5)
	NEXT
	RET

TEXT ·adamVector(SB), NOSPLIT, $0-104
	MOVD    weights_base+0(FP), R0
	MOVD    weights_len+8(FP), R1
	MOVD    gradient_base+24(FP), R2
	MOVD    mean_base+48(FP), R3
	MOVD    square_base+72(FP), R4
	MOVD    step+96(FP), R5
	VLD1R.P 4(R5), [V16.S4] // MeanRate
	VLD1R.P 4(R5), [V17.S4] // SquareRate
	VLD1R.P 4(R5), [V18.S4] // Rate
	VLD1R.P 4(R5), [V19.S4] // Epsilon
	VLD1R.P 4(R5), [V20.S4] // Keep
	VLD1R   (R5), [V21.S4]  // Floor

loop:
	VLD1.P 16(R2), [V0.S4]
	VLD1   (R3), [V1.S4]
	VLD1   (R4), [V2.S4]
	VLD1   (R0), [V4.S4]
	FADD4(0, 0, 21)
	FSUB4(3, 0, 1)
	VFMLA  V3.S4, V16.S4, V1.S4
	FMUL4(0, 0, 0)
	FSUB4(0, 0, 2)
	VFMLA  V0.S4, V17.S4, V2.S4
	VST1.P [V1.S4], 16(R3)
	VST1.P [V2.S4], 16(R4)
	FSQRT4(2, 2)
	FADD4(2, 2, 19)
	FDIV4(1, 1, 2)
	FMUL4(4, 4, 20)
	VFMLS  V1.S4, V18.S4, V4.S4
	VST1.P [V4.S4], 16(R0)
	SUBS   $4, R1
	BGT    loop
	RET
