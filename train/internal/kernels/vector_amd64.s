//go:build !purego

#include "textflag.h"

#define LOAD3(x, y, z) VMOVUPS (AX), x; VMOVUPS 32(AX), y; VMOVUPS 64(AX), z; ADDQ R8, AX
#define STORE3(x, y, z) VMOVUPS x, (DI); VMOVUPS y, 32(DI); VMOVUPS z, 64(DI); ADDQ R8, DI
#define FMA3(a, x, y, z) VBROADCASTSS a, Y15; VFMADD231PS Y12, Y15, x; VFMADD231PS Y13, Y15, y; VFMADD231PS Y14, Y15, z
#define FMA1(a, x) VBROADCASTSS a, Y15; VFMADD231PS Y12, Y15, x

TEXT ·tile4x24(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ depth+24(FP), CX
	MOVQ cRow+32(FP), R8
	MOVQ aRow+40(FP), R9
	MOVQ aCol+48(FP), R10
	MOVQ bRow+56(FP), R11
	LEAQ (R9)(R9*2), R12
	MOVQ DI, AX
	LOAD3(Y0, Y1, Y2)
	LOAD3(Y3, Y4, Y5)
	LOAD3(Y6, Y7, Y8)
	LOAD3(Y9, Y10, Y11)

	PCALIGN $32
loop:
	VMOVUPS (DX), Y12
	VMOVUPS 32(DX), Y13
	VMOVUPS 64(DX), Y14
	FMA3((SI), Y0, Y1, Y2)
	FMA3((SI)(R9*1), Y3, Y4, Y5)
	FMA3((SI)(R9*2), Y6, Y7, Y8)
	FMA3((SI)(R12*1), Y9, Y10, Y11)
	ADDQ R10, SI
	ADDQ R11, DX
	DECQ CX
	JNZ  loop
	STORE3(Y0, Y1, Y2)
	STORE3(Y3, Y4, Y5)
	STORE3(Y6, Y7, Y8)
	STORE3(Y9, Y10, Y11)
	VZEROUPPER
	RET

TEXT ·tile4x8(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ depth+24(FP), CX
	MOVQ cRow+32(FP), R8
	MOVQ aRow+40(FP), R9
	MOVQ aCol+48(FP), R10
	MOVQ bRow+56(FP), R11
	LEAQ (R9)(R9*2), R12
	LEAQ (R8)(R8*2), AX
	VMOVUPS (DI), Y0
	VMOVUPS (DI)(R8*1), Y1
	VMOVUPS (DI)(R8*2), Y2
	VMOVUPS (DI)(AX*1), Y3

loop:
	VMOVUPS (DX), Y12
	FMA1((SI), Y0)
	FMA1((SI)(R9*1), Y1)
	FMA1((SI)(R9*2), Y2)
	FMA1((SI)(R12*1), Y3)
	ADDQ R10, SI
	ADDQ R11, DX
	DECQ CX
	JNZ  loop
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, (DI)(R8*1)
	VMOVUPS Y2, (DI)(R8*2)
	VMOVUPS Y3, (DI)(AX*1)
	VZEROUPPER
	RET

#define ZERO3(x, y, z) VXORPS x, x, x; VXORPS y, y, y; VXORPS z, z, z
#define MAC3(offset, x, y, z) VFMADD231PS offset(DX), Y15, x; VFMADD231PS (offset+32)(DX), Y15, y; VFMADD231PS (offset+64)(DX), Y15, z
#define SUM3(offset, x, y, z, u, v, w) VADDPS u, x, x; VADDPS v, y, y; VADDPS w, z, z; VMOVUPS x, offset(DI); VMOVUPS y, (offset+32)(DI); VMOVUPS z, (offset+64)(DI)

// Odd and even rows have their own sums, so that no addition waits for the one before.
TEXT ·strip48(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ matrix+16(FP), DX
	MOVQ depth+24(FP), CX
	MOVQ matrixRow+32(FP), R8
	ZERO3(Y0, Y1, Y2)
	ZERO3(Y3, Y4, Y5)
	ZERO3(Y6, Y7, Y8)
	ZERO3(Y9, Y10, Y11)

	PCALIGN $32
loop:
	VBROADCASTSS (SI), Y15
	MAC3(0, Y0, Y1, Y2)
	MAC3(96, Y3, Y4, Y5)
	ADDQ R8, DX
	DECQ CX
	JZ   done
	VBROADCASTSS 4(SI), Y15
	MAC3(0, Y6, Y7, Y8)
	MAC3(96, Y9, Y10, Y11)
	ADDQ R8, DX
	ADDQ $8, SI
	DECQ CX
	JNZ  loop

done:
	SUM3(0, Y0, Y1, Y2, Y6, Y7, Y8)
	SUM3(96, Y3, Y4, Y5, Y9, Y10, Y11)
	VZEROUPPER
	RET

// Points AX at 32 columns of the table's row rows[BX], or jumps to bad.
// R8 is the width, R9 the last offset at which a row can start, and SI the first row.
#define ROW MOVWQZX (DX)(BX*2), AX; IMULQ R8, AX; CMPQ AX, R9; JGT bad; LEAQ (SI)(AX*4), AX

TEXT ·gatherVector(SB), NOSPLIT, $0-73
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R8
	MOVQ table_base+24(FP), SI
	MOVQ table_len+32(FP), R9
	MOVQ rows_base+48(FP), DX
	MOVQ rows_len+56(FP), CX
	SUBQ R8, R9
	MOVQ R8, R10
	MOVB $0, ret+72(FP)
	JMP  next

columns:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	XORQ   BX, BX

	PCALIGN $32
row:
	ROW
	VADDPS (AX), Y0, Y0
	VADDPS 32(AX), Y1, Y1
	VADDPS 64(AX), Y2, Y2
	VADDPS 96(AX), Y3, Y3
	INCQ   BX
	CMPQ   BX, CX
	JLT    row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, SI

next:
	SUBQ $32, R10
	JGE  columns
	MOVB $1, ret+72(FP)

bad:
	VZEROUPPER
	RET

#define ADDTO(offset, x) VADDPS offset(AX), x, Y4; VMOVUPS Y4, offset(AX)

TEXT ·scatterVector(SB), NOSPLIT, $0-73
	MOVQ table_base+0(FP), SI
	MOVQ table_len+8(FP), R9
	MOVQ src_base+24(FP), DI
	MOVQ src_len+32(FP), R8
	MOVQ rows_base+48(FP), DX
	MOVQ rows_len+56(FP), CX
	SUBQ R8, R9
	MOVQ R8, R10
	MOVB $0, ret+72(FP)
	JMP  next

columns:
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	XORQ    BX, BX

	PCALIGN $32
row:
	ROW
	ADDTO(0, Y0)
	ADDTO(32, Y1)
	ADDTO(64, Y2)
	ADDTO(96, Y3)
	INCQ BX
	CMPQ BX, CX
	JLT  row
	ADDQ $128, DI
	ADDQ $128, SI

next:
	SUBQ $32, R10
	JGE  columns
	MOVB $1, ret+72(FP)

bad:
	VZEROUPPER
	RET

TEXT ·addVector(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	XORQ AX, AX

loop:
	VMOVUPS (SI)(AX*4), Y0
	VADDPS  (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

// Steps AX through the matrix and BX through a row of width R8, without a branch at row ends.
#define NEXT ADDQ $8, AX; ADDQ $8, BX; CMPQ BX, R8; CMOVQEQ R9, BX; CMPQ AX, CX; JLT loop

TEXT ·biasClipVector(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src_base+24(FP), SI
	MOVQ bias_base+48(FP), DX
	MOVQ bias_len+56(FP), R8
	VBROADCASTSS lo+72(FP), Y14
	VBROADCASTSS hi+76(FP), Y13
	XORQ AX, AX
	XORQ BX, BX
	XORQ R9, R9

loop:
	VMOVUPS (SI)(AX*4), Y0
	VADDPS  (DX)(BX*4), Y0, Y0
	VMAXPS  Y0, Y14, Y0 // in this order a NaN passes through
	VMINPS  Y0, Y13, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT
	VZEROUPPER
	RET

TEXT ·biasClipGradientVector(SB), NOSPLIT, $0-104
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ biasSum_base+24(FP), DX
	MOVQ biasSum_len+32(FP), R8
	MOVQ gradient_base+48(FP), SI
	MOVQ output_base+72(FP), R10
	VBROADCASTSS lo+96(FP), Y14
	VBROADCASTSS hi+100(FP), Y13
	XORQ AX, AX
	XORQ BX, BX
	XORQ R9, R9

loop:
	VMOVUPS (R10)(AX*4), Y0
	VCMPPS  $1, Y0, Y14, Y1 // lo < output
	VCMPPS  $1, Y13, Y0, Y2 // output < hi
	VANDPS  Y1, Y2, Y0
	VANDPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	VADDPS  (DX)(BX*4), Y0, Y0
	VMOVUPS Y0, (DX)(BX*4)
	NEXT
	VZEROUPPER
	RET

TEXT ·adamVector(SB), NOSPLIT, $0-104
	MOVQ weights_base+0(FP), DI
	MOVQ weights_len+8(FP), CX
	MOVQ gradient_base+24(FP), SI
	MOVQ mean_base+48(FP), R8
	MOVQ square_base+72(FP), R9
	MOVQ step+96(FP), DX
	VBROADCASTSS (DX), Y8    // MeanRate
	VBROADCASTSS 4(DX), Y9   // SquareRate
	VBROADCASTSS 8(DX), Y10  // Rate
	VBROADCASTSS 12(DX), Y11 // Epsilon
	VBROADCASTSS 16(DX), Y12 // Keep
	VBROADCASTSS 20(DX), Y13 // Floor
	XORQ AX, AX

loop:
	VADDPS       (SI)(AX*4), Y13, Y0
	VMOVUPS      (R8)(AX*4), Y1
	VMOVUPS      (R9)(AX*4), Y2
	VSUBPS       Y1, Y0, Y3
	VFMADD231PS  Y3, Y8, Y1
	VFMSUB213PS  Y2, Y0, Y0
	VFMADD231PS  Y0, Y9, Y2
	VMOVUPS      Y1, (R8)(AX*4)
	VMOVUPS      Y2, (R9)(AX*4)
	VSQRTPS      Y2, Y2
	VADDPS       Y11, Y2, Y2
	VDIVPS       Y2, Y1, Y1
	VMULPS       (DI)(AX*4), Y12, Y0
	VFNMADD231PS Y1, Y10, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JLT          loop
	VZEROUPPER
	RET
