! The module MPI, for an MPI library that another Fortran compiler built. docs/mpi.md says how to compile it.
!
! The constants and the common blocks are those of the library's own mpif.h, and the procedures are those that a
! program with mpif.h calls. So the module has no code, and there is no object to link.
module mpi
  implicit none
  include 'mpif.h'

  ! Starting and ending
  interface
    subroutine MPI_Init(ierror)
      integer :: ierror
    end
    subroutine MPI_Init_thread(required, provided, ierror)
      integer :: required, provided, ierror
    end
    subroutine MPI_Finalize(ierror)
      integer :: ierror
    end
    subroutine MPI_Abort(comm, errorcode, ierror)
      integer :: comm, errorcode, ierror
    end
    subroutine MPI_Initialized(flag, ierror)
      integer :: ierror
      logical :: flag
    end
    subroutine MPI_Query_thread(provided, ierror)
      integer :: provided, ierror
    end
    subroutine MPI_Get_processor_name(name, resultlen, ierror)
      integer :: resultlen, ierror
      character(*) :: name
    end
    subroutine MPI_Error_string(errorcode, string, resultlen, ierror)
      integer :: errorcode, resultlen, ierror
      character(*) :: string
    end
  end interface
  procedure(MPI_Initialized) :: MPI_Finalized, MPI_Is_thread_main

  ! Communicators
  interface
    subroutine MPI_Comm_rank(comm, rank, ierror)
      integer :: comm, rank, ierror
    end
    subroutine MPI_Comm_size(comm, size, ierror)
      integer :: comm, size, ierror
    end
    subroutine MPI_Comm_dup(comm, newcomm, ierror)
      integer :: comm, newcomm, ierror
    end
    subroutine MPI_Comm_free(comm, ierror)
      integer :: comm, ierror
    end
    subroutine MPI_Comm_split(comm, color, key, newcomm, ierror)
      integer :: comm, color, key, newcomm, ierror
    end
    subroutine MPI_Cart_create(comm_old, ndims, dims, periods, reorder, comm_cart, ierror)
      integer :: comm_old, ndims, dims(*), comm_cart, ierror
      logical :: periods(*), reorder
    end
    subroutine MPI_Cart_coords(comm, rank, maxdims, coords, ierror)
      integer :: comm, rank, maxdims, coords(*), ierror
    end
    subroutine MPI_Cart_rank(comm, coords, rank, ierror)
      integer :: comm, coords(*), rank, ierror
    end
    subroutine MPI_Cart_shift(comm, direction, disp, rank_source, rank_dest, ierror)
      integer :: comm, direction, disp, rank_source, rank_dest, ierror
    end
    subroutine MPI_Cart_sub(comm, remain_dims, newcomm, ierror)
      integer :: comm, newcomm, ierror
      logical :: remain_dims(*)
    end
  end interface

  ! Point-to-point communication
  interface
    subroutine MPI_Send(buf, count, datatype, dest, tag, comm, ierror)
      !dir$ ignore_tkr buf
      type(*) :: buf(*)
      integer :: count, datatype, dest, tag, comm, ierror
    end
    subroutine MPI_Recv(buf, count, datatype, source, tag, comm, status, ierror)
      !dir$ ignore_tkr buf
      type(*) :: buf(*)
      integer :: count, datatype, source, tag, comm, status(*), ierror
    end
    subroutine MPI_Isend(buf, count, datatype, dest, tag, comm, request, ierror)
      !dir$ ignore_tkr buf
      type(*) :: buf(*)
      integer :: count, datatype, dest, tag, comm, request, ierror
    end
    subroutine MPI_Irecv(buf, count, datatype, source, tag, comm, request, ierror)
      !dir$ ignore_tkr buf
      type(*) :: buf(*)
      integer :: count, datatype, source, tag, comm, request, ierror
    end
    subroutine MPI_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, &
        recvtag, comm, status, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcount, sendtype, dest, sendtag, recvcount, recvtype, source, recvtag, comm, status(*), ierror
    end
    subroutine MPI_Probe(source, tag, comm, status, ierror)
      integer :: source, tag, comm, status(*), ierror
    end
    subroutine MPI_Iprobe(source, tag, comm, flag, status, ierror)
      integer :: source, tag, comm, status(*), ierror
      logical :: flag
    end
    subroutine MPI_Get_count(status, datatype, count, ierror)
      integer :: status(*), datatype, count, ierror
    end
    subroutine MPI_Wait(request, status, ierror)
      integer :: request, status(*), ierror
    end
    subroutine MPI_Test(request, flag, status, ierror)
      integer :: request, status(*), ierror
      logical :: flag
    end
    subroutine MPI_Waitall(count, array_of_requests, array_of_statuses, ierror)
      integer :: count, array_of_requests(*), array_of_statuses(*), ierror
    end
    subroutine MPI_Waitany(count, array_of_requests, index, status, ierror)
      integer :: count, array_of_requests(*), index, status(*), ierror
    end
  end interface
  procedure(MPI_Send) :: MPI_Bsend, MPI_Rsend, MPI_Ssend
  procedure(MPI_Isend) :: MPI_Ibsend, MPI_Irsend, MPI_Issend, MPI_Send_init
  procedure(MPI_Irecv) :: MPI_Recv_init

  ! Collective communication
  interface
    subroutine MPI_Barrier(comm, ierror)
      integer :: comm, ierror
    end
    subroutine MPI_Bcast(buffer, count, datatype, root, comm, ierror)
      !dir$ ignore_tkr buffer
      type(*) :: buffer(*)
      integer :: count, datatype, root, comm, ierror
    end
    subroutine MPI_Reduce(sendbuf, recvbuf, count, datatype, op, root, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: count, datatype, op, root, comm, ierror
    end
    subroutine MPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: count, datatype, op, comm, ierror
    end
    subroutine MPI_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcount, sendtype, recvcount, recvtype, root, comm, ierror
    end
    subroutine MPI_Allgather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcount, sendtype, recvcount, recvtype, comm, ierror
    end
    subroutine MPI_Gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcount, sendtype, recvcounts(*), displs(*), recvtype, root, comm, ierror
    end
    subroutine MPI_Scatterv(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcounts(*), displs(*), sendtype, recvcount, recvtype, root, comm, ierror
    end
    subroutine MPI_Allgatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcount, sendtype, recvcounts(*), displs(*), recvtype, comm, ierror
    end
    subroutine MPI_Alltoallv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, &
        ierror)
      !dir$ ignore_tkr sendbuf, recvbuf
      type(*) :: sendbuf(*), recvbuf(*)
      integer :: sendcounts(*), sdispls(*), sendtype, recvcounts(*), rdispls(*), recvtype, comm, ierror
    end
  end interface
  procedure(MPI_Allreduce) :: MPI_Scan, MPI_Exscan
  procedure(MPI_Gather) :: MPI_Scatter
  procedure(MPI_Allgather) :: MPI_Alltoall

  ! The other procedures of MPI 3.1 have implicit interfaces.
  external :: MPI_Accumulate, MPI_Add_error_class, MPI_Add_error_code, MPI_Add_error_string, MPI_Address, &
      MPI_Alloc_mem, MPI_Alltoallw, MPI_Attr_delete, MPI_Attr_get, MPI_Attr_put, MPI_Bsend_init, MPI_Buffer_attach, &
      MPI_Buffer_detach, MPI_Cancel, MPI_Cart_get, MPI_Cart_map, MPI_Cartdim_get, MPI_Close_port, &
      MPI_Compare_and_swap, MPI_Dims_create, MPI_Dist_graph_create, MPI_Dist_graph_create_adjacent, &
      MPI_Dist_graph_neighbors, MPI_Dist_graph_neighbors_count, MPI_Errhandler_create, MPI_Errhandler_free, &
      MPI_Errhandler_get, MPI_Errhandler_set, MPI_Error_class, MPI_F_sync_reg, MPI_Fetch_and_op, MPI_Free_mem, &
      MPI_Get, MPI_Get_accumulate, MPI_Get_address, MPI_Get_elements, MPI_Get_elements_x, MPI_Get_library_version, &
      MPI_Get_version, MPI_Graph_create, MPI_Graph_get, MPI_Graph_map, MPI_Graph_neighbors, &
      MPI_Graph_neighbors_count, MPI_Graphdims_get, MPI_Grequest_complete, MPI_Grequest_start, MPI_Iallgather, &
      MPI_Iallgatherv, MPI_Iallreduce, MPI_Ialltoall, MPI_Ialltoallv, MPI_Ialltoallw, MPI_Ibarrier, MPI_Ibcast, &
      MPI_Iexscan, MPI_Igather, MPI_Igatherv, MPI_Improbe, MPI_Imrecv, MPI_Ineighbor_allgather, &
      MPI_Ineighbor_allgatherv, MPI_Ineighbor_alltoall, MPI_Ineighbor_alltoallv, MPI_Ineighbor_alltoallw, &
      MPI_Intercomm_create, MPI_Intercomm_merge, MPI_Ireduce, MPI_Ireduce_scatter, MPI_Ireduce_scatter_block, &
      MPI_Iscan, MPI_Iscatter, MPI_Iscatterv, MPI_Keyval_create, MPI_Keyval_free, MPI_Lookup_name, MPI_Mprobe, &
      MPI_Mrecv, MPI_Neighbor_allgather, MPI_Neighbor_allgatherv, MPI_Neighbor_alltoall, MPI_Neighbor_alltoallv, &
      MPI_Neighbor_alltoallw, MPI_Op_commutative, MPI_Op_create, MPI_Op_free, MPI_Open_port, MPI_Pack, &
      MPI_Pack_external, MPI_Pack_external_size, MPI_Pack_size, MPI_Pcontrol, MPI_Publish_name, MPI_Put, &
      MPI_Raccumulate, MPI_Reduce_local, MPI_Reduce_scatter, MPI_Reduce_scatter_block, MPI_Register_datarep, &
      MPI_Request_free, MPI_Request_get_status, MPI_Rget, MPI_Rget_accumulate, MPI_Rput, MPI_Rsend_init, &
      MPI_Sendrecv_replace, MPI_Ssend_init, MPI_Start, MPI_Startall, MPI_Status_set_cancelled, &
      MPI_Status_set_elements, MPI_Status_set_elements_x, MPI_Test_cancelled, MPI_Testall, MPI_Testany, &
      MPI_Testsome, MPI_Topo_test, MPI_Unpack, MPI_Unpack_external, MPI_Unpublish_name, MPI_Waitsome
  external :: MPI_Comm_accept, MPI_Comm_call_errhandler, MPI_Comm_compare, MPI_Comm_connect, MPI_Comm_create, &
      MPI_Comm_create_errhandler, MPI_Comm_create_group, MPI_Comm_create_keyval, MPI_Comm_delete_attr, &
      MPI_Comm_disconnect, MPI_Comm_dup_with_info, MPI_Comm_free_keyval, MPI_Comm_get_attr, MPI_Comm_get_errhandler, &
      MPI_Comm_get_info, MPI_Comm_get_name, MPI_Comm_get_parent, MPI_Comm_group, MPI_Comm_idup, MPI_Comm_join, &
      MPI_Comm_remote_group, MPI_Comm_remote_size, MPI_Comm_set_attr, MPI_Comm_set_errhandler, MPI_Comm_set_info, &
      MPI_Comm_set_name, MPI_Comm_spawn, MPI_Comm_spawn_multiple, MPI_Comm_split_type, MPI_Comm_test_inter
  external :: MPI_File_call_errhandler, MPI_File_close, MPI_File_create_errhandler, MPI_File_delete, &
      MPI_File_get_amode, MPI_File_get_atomicity, MPI_File_get_byte_offset, MPI_File_get_errhandler, &
      MPI_File_get_group, MPI_File_get_info, MPI_File_get_position, MPI_File_get_position_shared, MPI_File_get_size, &
      MPI_File_get_type_extent, MPI_File_get_view, MPI_File_iread, MPI_File_iread_all, MPI_File_iread_at, &
      MPI_File_iread_at_all, MPI_File_iread_shared, MPI_File_iwrite, MPI_File_iwrite_all, MPI_File_iwrite_at, &
      MPI_File_iwrite_at_all, MPI_File_iwrite_shared, MPI_File_open, MPI_File_preallocate, MPI_File_read, &
      MPI_File_read_all, MPI_File_read_all_begin, MPI_File_read_all_end, MPI_File_read_at, MPI_File_read_at_all, &
      MPI_File_read_at_all_begin, MPI_File_read_at_all_end, MPI_File_read_ordered, MPI_File_read_ordered_begin, &
      MPI_File_read_ordered_end, MPI_File_read_shared, MPI_File_seek, MPI_File_seek_shared, MPI_File_set_atomicity, &
      MPI_File_set_errhandler, MPI_File_set_info, MPI_File_set_size, MPI_File_set_view, MPI_File_sync, &
      MPI_File_write, MPI_File_write_all, MPI_File_write_all_begin, MPI_File_write_all_end, MPI_File_write_at, &
      MPI_File_write_at_all, MPI_File_write_at_all_begin, MPI_File_write_at_all_end, MPI_File_write_ordered, &
      MPI_File_write_ordered_begin, MPI_File_write_ordered_end, MPI_File_write_shared
  external :: MPI_Group_compare, MPI_Group_difference, MPI_Group_excl, MPI_Group_free, MPI_Group_incl, &
      MPI_Group_intersection, MPI_Group_range_excl, MPI_Group_range_incl, MPI_Group_rank, MPI_Group_size, &
      MPI_Group_translate_ranks, MPI_Group_union
  external :: MPI_Info_create, MPI_Info_delete, MPI_Info_dup, MPI_Info_free, MPI_Info_get, MPI_Info_get_nkeys, &
      MPI_Info_get_nthkey, MPI_Info_get_valuelen, MPI_Info_set
  external :: MPI_Type_commit, MPI_Type_contiguous, MPI_Type_create_darray, MPI_Type_create_f90_complex, &
      MPI_Type_create_f90_integer, MPI_Type_create_f90_real, MPI_Type_create_hindexed, &
      MPI_Type_create_hindexed_block, MPI_Type_create_hvector, MPI_Type_create_indexed_block, &
      MPI_Type_create_keyval, MPI_Type_create_resized, MPI_Type_create_struct, MPI_Type_create_subarray, &
      MPI_Type_delete_attr, MPI_Type_dup, MPI_Type_extent, MPI_Type_free, MPI_Type_free_keyval, MPI_Type_get_attr, &
      MPI_Type_get_contents, MPI_Type_get_envelope, MPI_Type_get_extent, MPI_Type_get_extent_x, MPI_Type_get_name, &
      MPI_Type_get_true_extent, MPI_Type_get_true_extent_x, MPI_Type_hindexed, MPI_Type_hvector, MPI_Type_indexed, &
      MPI_Type_lb, MPI_Type_match_size, MPI_Type_set_attr, MPI_Type_set_name, MPI_Type_size, MPI_Type_size_x, &
      MPI_Type_struct, MPI_Type_ub, MPI_Type_vector
  external :: MPI_Win_allocate, MPI_Win_allocate_shared, MPI_Win_attach, MPI_Win_call_errhandler, MPI_Win_complete, &
      MPI_Win_create, MPI_Win_create_dynamic, MPI_Win_create_errhandler, MPI_Win_create_keyval, MPI_Win_delete_attr, &
      MPI_Win_detach, MPI_Win_fence, MPI_Win_flush, MPI_Win_flush_all, MPI_Win_flush_local, MPI_Win_flush_local_all, &
      MPI_Win_free, MPI_Win_free_keyval, MPI_Win_get_attr, MPI_Win_get_errhandler, MPI_Win_get_group, &
      MPI_Win_get_info, MPI_Win_get_name, MPI_Win_lock, MPI_Win_lock_all, MPI_Win_post, MPI_Win_set_attr, &
      MPI_Win_set_errhandler, MPI_Win_set_info, MPI_Win_set_name, MPI_Win_shared_query, MPI_Win_start, MPI_Win_sync, &
      MPI_Win_test, MPI_Win_unlock, MPI_Win_unlock_all, MPI_Win_wait
end module mpi
