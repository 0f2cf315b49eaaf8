/* What only tunes Teradata. The builder checks the words that these rules pass over. */
parser grammar Tuning;

tuning
    : CREATE (JOIN | WORD) INDEX qualifiedName ~';'+                             # createTuningIndex
    | DROP (JOIN | WORD) INDEX qualifiedName                                     # dropTuningIndex
    | ALTER TABLE qualifiedName TO CURRENT                                       # reconcilePartitions
    | ALTER TABLE qualifiedName ','? storageChange                               # alterStorage
    | MODIFY (DATABASE | USER) identifier AS ~';'+                               # modifyDatabase
    | DIAGNOSTIC ~';'+                                                           # setDiagnostic
    | (BEGIN | END | REPLACE | FLUSH) QUERY WORD ~';'*                           # logQueries
    | RELEASE (WORD | LOCK) qualifiedName ~';'*                                  # releaseUtilityLock
    | SET ROLE ALL                                                               # useAllRoles
    | SET SESSION WORD '=' STRING FOR (SESSION | REQUEST)                        # setAccount
    | SET SESSION WORD '=' WORD                                                  # setDateForm
    | SET SESSION CHARACTER SET WORD WORD WORD (ON | OFF)                        # setPassThrough
    | ALTER PROCEDURE qualifiedName WORD                                         # recompile
    ;

storageChange
    : MODIFY (UNIQUE | NOT | NO | PRIMARY | PARTITION | ADD | DROP) ~';'*
    | REVALIDATE ~';'*
    | (NO | WORD | CHECKSUM | DEFAULT | DUAL | BEFORE | AFTER | LOG | WITH) tableOption? (',' tableOption)*
    ;
